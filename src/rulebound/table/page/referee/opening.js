// @ts-check
/** Where a what-if comes from and goes to: an example, a file, its own text, or a download. */

import { messageOf } from "../api.js";
import { button, byId, el, fill } from "../dom.js";
import { ask, busy, errorOf, tonight } from "./asking.js";
import { download, editor, fileButton, pointAt, textOf } from "./parts.js";
import { chooseGame } from "./tonight.js";
import { openWhatIf, ownRules, showWhatIf, whatIfHeld } from "./what-if.js";

const ALL_STEPS = 1000;

const filter = /** @type {HTMLInputElement} */ (byId("filter"));
const dialog = /** @type {HTMLDialogElement} */ (byId("drawer"));

/** @type {{title: string, clauses: string[], open: () => unknown}[]} */
let choices = [];

export async function offerExamples() {
  /** @type {{title: string, clauses: string[]}[]} */
  const examples = await ask("examples");
  /** @param {number} number */
  const open = (number) => ask("listed", { number }).then(({ text }) => openWhatIf(text), refuse);
  choices = examples.map((example, number) => ({ ...example, open: () => open(number) }));
  byId("resume").hidden = byId("as-text").hidden = !whatIfHeld().text;
  list();
}

/** A file of several situations is offered as a list. @param {string} text @param {string} name @param {HouseRule[]} [house] with a position from a game, which owes nothing to tonight's rules */
export async function openText(text, name, house) {
  /** @type {{game: string, title: string, text: string}[]} */
  const situations = await ask("read", { text, words: name });
  /** @param {typeof situations[0]} situation */
  const open = async ({ game, text }) => {
    if (game !== tonight.game) await chooseGame(game);
    openWhatIf(text, house ? 0 : null, house && { game, settings: {}, house });
  };
  if (situations.length === 1) return open(situations[0]);
  choices = situations.map((each) => ({ title: each.title, clauses: [name], open: () => open(each).catch(refuse) }));
  filter.value = "";
  fill(byId("unopened"));
  list();
}

function list() {
  const words = filter.value.toLowerCase().split(/\s+/);
  const found = choices.filter(({ title, clauses }) => words.every((word) => `${title} ${clauses}`.toLowerCase().includes(word)));
  const items = found.map(({ title, clauses, open }) =>
    el("li", {}, el("button", { type: "button", onclick: open }, el("span", {}, title), el("small", {}, clauses.slice(0, 4).join(" ")))),
  );
  fill(byId("examples"), ...items, !items.length && el("li", "soft", "No example has those words in its title."));
}

/** @param {unknown} error */
function refuse(error) {
  fill(byId("unopened"), errorOf(error));
}

/** It is opened only once the server has found it sound, so a slip loses nothing. */
function editText() {
  const area = editor("Text of the situation", whatIfHeld().text ?? "");
  const fault = el("p", { className: "error", role: "alert" });
  const apply = async () => {
    try {
      await ask("what-if", { tonight: ownRules() ?? tonight, text: area.value, at: 0 });
      dialog.close();
      openWhatIf(area.value, ALL_STEPS, ownRules());
    } catch (error) {
      fill(fault, messageOf(error));
      pointAt(area, messageOf(error));
    }
  };
  fill(byId("drawn"), el("h2", {}, "The situation as text"), area, fault, button("Apply", apply, "main"));
  dialog.showModal();
}

filter.oninput = list;
byId("upload").replaceWith(fileButton("Upload a situation", (file) => busy(textOf(file).then((text) => openText(text, file.name))).catch(refuse)));
byId("as-text").onclick = byId("edit-text").onclick = editText;
byId("resume").onclick = showWhatIf;
byId("open").onclick = () => {
  [byId("opening").hidden, byId("desk").hidden] = [false, true];
  offerExamples().catch(refuse);
};
byId("save").onclick = async () => download(`${tonight.game}-situation.toml`, (await ask("save", whatIfHeld())).text);
