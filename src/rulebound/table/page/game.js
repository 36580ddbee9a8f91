// @ts-check
/** The game page. It sends what the player does, one request at a time, and draws each answer. */

import { drawAims } from "./aims.js";
import { api, goTo, messageOf } from "./api.js";
import { drawBoard, keepingCentre, setUpBoard } from "./board.js";
import { drawPanels } from "./cards.js";
import { button, byId, el, fill, keepingFocus } from "./dom.js";
import { keepLink } from "./links.js";
import { listen } from "./live.js";
import { drawLog, hideRoll } from "./log.js";
import { setUpMenu, updateMenu } from "./menu.js";
import { drawNotices, markAbsence } from "./notices.js";
import { patched } from "./patches.js";
import { drawPrompt } from "./prompt.js";
import { setUpRules } from "./rules.js";

const key = location.pathname.split("/").pop() ?? "";
const path = `/games/${key}`;
const speed = /** @type {HTMLSelectElement} */ (byId("speed"));

/** @type {Sight | undefined} */
let sight;
/** @type {LogEvent[]} */
let log = [];
/** @type {Record<string, number>} */
const dials = {};
/** @type {Pick<Look, "turn" | "pause">} the point being shown of a finished game */
let still = {};
let holds = "";
let isLocating = false; // the board shows a line of the log, so a tap only ends that
let queue = Promise.resolve();
let queued = 0;

/** What the player can do. */
export const actions = {
  /** @param {string} pick */
  tap(pick) {
    hideRoll();
    send((picks) => (isLocating ? {} : { do: "tap", picks: [...picks, pick] }));
  },
  /** @param {Pick<Button, "choice" | "picks">} pressed */
  press({ choice, picks }) {
    hideRoll();
    send(() => (choice === null ? { do: "tap", picks } : { do: "choose", choice }));
  },
  /** @param {string} name @param {number} value */
  dial(name, value) {
    dials[name] = value;
    send();
  },
  /** @param {string} [choice] a standing pass to set */
  pass(choice = "") {
    hideRoll();
    send(() => ({ do: "pass", choice }));
  },
  /** @param {number} line of the log */
  locate(line) {
    hideRoll();
    send(() => ({ line, picks: [] }));
  },
  react() {
    send(() => ({ reacting: true, picks: [] }));
  },
  /** @param {number} seat */
  takeDevice(seat) {
    send(() => ({ seat, heard: 0, picks: [] }));
  },
  /** @param {(from: Sight) => typeof still} step it is taken when its turn comes, so quick ones add up */
  review(step) {
    hideRoll();
    send(() => (sight ? { ...step(sight), picks: [] } : null));
  },
  /** @param {Look["do"]} deed @param {Look} [more] */
  do(deed, more = {}) {
    send(() => ({ do: deed, ...more }));
  },
  rematch() {
    api("POST", `${path}/rematch`).then(goTo, showFault);
  },
  playOn() {
    api("POST", `${path}/play-on`, still).then(goTo, showFault);
  },
  async whatIf() {
    const { situation, house } = await api("POST", `${path}/what-if`, { seat: sight?.seat, ...still });
    sessionStorage.setItem("what-if", situation);
    sessionStorage.setItem("what-if-house", JSON.stringify(house));
    location.assign("/referee#what-if");
  },
};

/**
 * The token is the one that the player saw, so a tap that the game has overtaken does nothing.
 * The picks are those that stand when its turn comes, so quick taps add up.
 * @param {(picks: string[]) => Look | null} [ask]
 */
function send(ask = () => ({})) {
  const token = sight?.token;
  setQueued(+1);
  queue = queue.then(async () => {
    try {
      const picks = sight?.scene.picks ?? [];
      const asked = ask(picks);
      const look = { seat: sight?.seat, heard: log.length, picks, dials, token, ...still, ...asked };
      if (asked && !asked.do) look.token = sight?.token;
      if (asked) show(await lookAt(look));
    } catch (error) {
      showFault(error);
    }
    setQueued(-1);
  });
}

/** The table sends only what has changed, if it knows which scene the page holds. @param {Look} look @returns {Promise<Sight>} */
async function lookAt(look) {
  const tag = Math.random().toString(36);
  const next = await api("POST", path, { ...look, holds, tag });
  holds = tag;
  isLocating = look.line !== undefined;
  return next.patch ? { ...next, scene: patched(sight?.scene, next.patch) } : next;
}

/** @param {number} change */
function setQueued(change) {
  queued += change;
  document.body.ariaBusy = String(queued > 0);
}

/** @param {Sight} next */
function show(next) {
  if (!sight) keepLink(key);
  sight = next;
  still = next.winners ? { turn: next.turn, pause: next.pause } : {};
  log = [...log.slice(0, next.log_from), ...next.log];
  byId("fault").hidden = true;
  keepingFocus(() => {
    drawHeader(next);
    drawPrompt(next, log, actions);
    drawPanels(next.scene.panels, actions.tap);
    drawLog(log, next.log_from, next.scene.board.dice, actions.locate);
    if (next.scene.board.shows_rolls) hideRoll();
    drawBoard(next.scene.board, actions.dial);
    drawNotices(key, next, log, actions);
    drawAims(path, next);
  });
  updateMenu(next);
}

/** @param {Sight} sight */
function drawHeader({ title, scene, company, asked, can_undo, winners }) {
  const { names, waiting, away, has_bots } = company;
  document.title = `${asked.length ? "● Your move · " : ""}${title} · Rulebound`;
  fill(byId("title"), title);
  fill(byId("status"), scene.status);
  const seats = names.map((name, seat) =>
    el(
      "li",
      { className: `${waiting.includes(seat) ? "due" : ""} ${away.includes(seat) ? "away" : ""}`, "data-seat": seat },
      el("b", {}, name),
      el("small", {}, scene.sides[seat]),
    ),
  );
  fill(byId("seats"), ...seats);
  speed.hidden = !has_bots || winners !== null;
  byId("undo").hidden = !can_undo;
}

/** @param {unknown} error */
function showFault(error) {
  fill(byId("fault"), el("span", {}, messageOf(error)), button("Try again", () => send()));
  byId("fault").hidden = false;
}

// A phone's header has no room for it.
if (matchMedia("(max-width: 600px)").matches) byId("hide-menu").before(speed);
speed.value = localStorage.getItem("speed") ?? speed.value;
const live = listen(path, {
  pause: () => speed.value,
  onnews: (news, isFirst) => send(() => (news === sight?.news && !isFirst && byId("fault").hidden ? null : {})),
  onlost(why) {
    markAbsence();
    showFault(why);
  },
});
speed.onchange = () => {
  localStorage.setItem("speed", speed.value);
  live.sendPause();
};

const tabs = byId("tabs").querySelectorAll("button");
for (const tab of tabs) {
  tab.onclick = () => {
    keepingCentre(() => (document.body.dataset.tab = tab.value));
    for (const other of tabs) other.ariaPressed = String(other === tab);
  };
}

addEventListener("keydown", (event) => {
  const isReading = document.querySelector("dialog[open]");
  if (event.key === "Escape" && !isReading) actions.press({ choice: null, picks: [] });
});

byId("undo").onclick = () => actions.do("undo");
setUpMenu(path, actions);
setUpBoard(actions.tap);
setUpRules(path);
send();
