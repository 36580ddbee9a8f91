// @ts-check
/** The referee's page: four tabs, of which the address names one. */

import { messageOf } from "../api.js";
import { button, byId, el, fill } from "../dom.js";
import { ask, busy, tonight } from "./asking.js";
import { rulesInLink } from "./link.js";
import { offerExamples, openText } from "./opening.js";
import { passageOf } from "./passage.js";
import { answerForm, offerForms } from "./quick.js";
import { search } from "./search.js";
import { chooseGame, setUpTonight } from "./tonight.js";
import { showWhatIf, whatIfHeld } from "./what-if.js";

/** What each tab does on being shown, and when tonight's rules change under it. @type {Record<string, () => unknown>} */
const TABS = { search, quick: answerForm, "what-if": () => showWhatIf() || offerExamples(), tonight: () => {} };

const drawer = /** @type {HTMLDialogElement} */ (byId("drawer"));

let tab = "search";

/** A link's rules are taken in once, and then leave the address. */
async function follow() {
  const keys = new URLSearchParams(location.hash.slice(1));
  tab = Object.keys(TABS).find((name) => keys.has(name)) ?? "search";
  history.replaceState(null, "", `#${tab}`);
  for (const name of Object.keys(TABS)) byId(name).hidden = name !== tab;
  for (const link of byId("tabs").querySelectorAll("a")) link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  const game = keys.get("game");
  if (game) await rulesInLink(keys).then((linked) => chooseGame(game, linked)).catch(showFault);
  if (!tonight.game) await chooseGame(localStorage.getItem("referee game") ?? undefined).catch(startAfresh);
  else if (!game) TABS[tab]();
}

/** The game that was last chosen may no longer be installed. @param {unknown} error */
function startAfresh(error) {
  return tonight.game ? showFault(error) : chooseGame(undefined);
}

async function start() {
  await follow();
  const [text, house] = ["what-if", "what-if-house"].map((key) => {
    const handed = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return handed;
  });
  if (text) await openText(text, "The position", JSON.parse(house ?? "[]"));
}

/** A what-if may have clauses of its own. @param {string} id */
async function showClause(id) {
  const held = tab === "what-if" ? whatIfHeld() : {};
  /** @type {Rulebook} */
  const book = await ask("search", { tonight: held.tonight ?? tonight, words: id, text: held.text });
  const passage = book.passages.find((each) => each.id === id);
  fill(byId("drawn"), passage ? passageOf(passage, book) : el("p", {}, `${id} is not among tonight’s rules.`));
  if (!drawer.open) drawer.showModal();
}

/** @param {unknown} error */
function showFault(error) {
  fill(byId("fault"), el("span", {}, messageOf(error)), button("Close", () => (byId("fault").hidden = true)));
  byId("fault").hidden = false;
}

setUpTonight((evening) => {
  document.title = `Referee for ${evening.games[evening.game]} · Rulebound`;
  offerForms(evening.forms);
  TABS[tab]();
});
byId("close").onclick = () => drawer.close();
addEventListener("click", ({ target }) => {
  if (target === drawer) drawer.close();
  else if (target instanceof HTMLElement && target.dataset.clause) showClause(target.dataset.clause);
});
addEventListener("hashchange", () => busy(follow()));
addEventListener("unhandledrejection", ({ reason }) => showFault(reason));
busy(start());
