// @ts-check
/** Word over the board: an undo to agree to, a seat that changed hands, what was missed. */

import { button, byId, el, fill } from "./dom.js";

/** @typedef {typeof import("./game.js").actions} Actions */

const MISSED_SHOWN = 12;
const listed = new Intl.ListFormat("en");

let wasAbsent = true;
/** @type {LogEvent[]} */
let missed = [];
let missedAt = "";
/** @type {string | undefined} */
let dismissed;

/** What arrives next has happened while the player was not looking. */
export function markAbsence() {
  wasAbsent = true;
}

/** @param {string} key @param {Sight} sight @param {LogEvent[]} log @param {Actions} actions */
export function drawNotices(key, sight, log, actions) {
  const { notice, fault } = sight.company;
  const stamp = `${sight.token.split(".")[0]} ${notice}`;
  if (notice === "" || sight.winners) dismissed = stamp;
  noteMissed(key, sight, log);
  /** @param {() => void} forget */
  const close = (forget) =>
    button("Got it", () => {
      forget();
      drawNotices(key, sight, log, actions);
    });
  const lines = missed.slice(-MISSED_SHOWN).map((event) => el("li", {}, event.text));
  const more = missed.length > MISSED_SHOWN ? ` (the log has ${missed.length - MISSED_SHOWN} more)` : "";
  const since = el("div", {}, el("b", {}, `While you were away${more}`), el("ul", {}, ...lines));
  fill(
    byId("notices"),
    fault && el("div", {}, el("span", {}, fault), button("Try again", () => actions.do("retry"))),
    undoOf(sight, actions),
    stamp !== dismissed && el("div", {}, el("span", {}, notice), close(() => (dismissed = stamp))),
    missed.length > 0 && el("div", { id: "missed" }, since, close(() => (missed = []))),
  );
  if (stamp !== dismissed) fade(stamp, notice);
}

/** A notice stays until it has been on show for a while. @param {string} stamp @param {string} notice */
function fade(stamp, notice) {
  if (document.hidden) return;
  setTimeout(() => {
    if (document.hidden) return;
    for (const shown of byId("notices").children) {
      if (shown.firstElementChild?.textContent !== notice) continue;
      dismissed = stamp;
      shown.remove();
    }
  }, 6000);
}

/** @param {string} key @param {Sight} sight @param {LogEvent[]} log */
function noteMissed(key, sight, log) {
  if (sight.token !== missedAt) missed = [];
  if (sight.seats.length > 1 || sight.winners || document.hidden) return;
  const read = Number(localStorage.getItem(`read ${key}`) ?? log.length);
  if (wasAbsent && read < log.length) {
    missed = log.slice(read);
    missedAt = sight.token;
    byId("log").children[read]?.classList.add("unread");
  }
  wasAbsent = false;
  localStorage.setItem(`read ${key}`, String(log.length));
}

/** @param {Sight} sight @param {Actions} actions */
function undoOf({ company: { undo, names }, seats }, actions) {
  if (!undo) return null;
  const answer = (/** @type {"agree" | "refuse"} */ deed) => () => actions.do(deed, { undo: undo.number });
  const asked = seats.find((seat) => undo.unanswered.includes(seat));
  const wish = `${names[undo.seat]} asks to take back their last choice, and all since. The dice will not change.`;
  if (asked !== undefined) {
    const agree = button(seats.length > 1 ? `${names[asked]} agrees` : "Agree", answer("agree"), "main");
    return el("div", { id: "motion" }, el("span", {}, wish), agree, button("Refuse", answer("refuse")));
  }
  const others = listed.format(undo.unanswered.map((seat) => names[seat]));
  const withdraw = seats.includes(undo.seat) && button("Withdraw", answer("refuse"));
  return el("div", { id: "motion" }, el("span", {}, `${names[undo.seat]}’s undo waits for ${others} to agree.`), withdraw);
}

document.addEventListener("visibilitychange", () => document.hidden && markAbsence());
