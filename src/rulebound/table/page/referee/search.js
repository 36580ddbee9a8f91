// @ts-check
/** Looking a rule up. Each answer fetches its example when it comes into sight. */

import { button, byId, el, fill } from "../dom.js";
import { ask, errorOf, latestOnly } from "./asking.js";
import { passageOf } from "./passage.js";
import { smallBoard } from "./showing.js";
import { saidOf } from "../verdict.js";
import { openWhatIf } from "./what-if.js";

const FIRST_FEW = 4;
const MORE = 12;
const PAUSE = 250; // so that no board is drawn for a word half typed

const words = /** @type {HTMLInputElement} */ (byId("words"));
const answers = byId("answers");

const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting || !(target instanceof HTMLElement)) continue;
    sight.unobserve(target);
    setTimeout(() => target.isConnected && showExample(target, 0), PAUSE);
  }
});

export const search = latestOnly(
  () => ask("search", { words: words.value }),
  (/** @type {Rulebook} */ book) => (words.value.trim() ? list(book, 0, FIRST_FEW) : welcome(book)),
  (error) => fill(answers, errorOf(error)),
);

words.oninput = search;
words.addEventListener("keydown", ({ key }) => key === "Enter" && words.blur());

/** @param {Rulebook} book */
function welcome(book) {
  const layers = Object.keys(book.layers).map((id) => el("li", {}, book.layers[id]));
  const change = el("a", { className: "button", href: "#tonight" }, "Change them");
  const all = button(`Read all ${book.passages.length}`, () => list(book, 0, MORE));
  const how = "Ask in your own words, or give a card’s name or a clause’s id. Spelling need not be right.";
  fill(answers, el("p", "soft", how), el("div", "box", el("h2", {}, "Tonight’s rules"), el("ul", "stack", ...layers), el("div", "ends", change, all)));
}

/** @param {Rulebook} book @param {number} from @param {number} to */
function list(book, from, to) {
  if (from === 0) {
    sight.disconnect();
    fill(answers, !book.passages.length && silence(), book.caveat && el("p", "soft", book.caveat));
    byId("search").scrollTop = 0;
  }
  for (const passage of book.passages.slice(from, to)) {
    const example = passage.kind !== "component" && el("div", { className: "example", "data-of": passage.id });
    answers.append(el("div", "answer box", passageOf(passage, book, words.value), example));
    if (example) sight.observe(example);
  }
  const more = button(`More (${book.passages.length - to})`, () => {
    more.remove();
    list(book, to, to + MORE);
  });
  if (book.passages.length > to) answers.append(more);
}

function silence() {
  const advice = "No rule in force tonight matches those words. Try others, or set it up as a what-if and see what the rules do.";
  return el("div", "box", el("h2", {}, "The sources do not say."), el("p", "soft", advice));
}

/** @param {HTMLElement} place @param {number} number */
async function showExample(place, number) {
  try {
    /** @type {{showing: Showing | null}} */
    const { showing } = await ask("example", { words: place.dataset.of, number });
    if (!showing) return place.remove();
    const open = () => openWhatIf(showing.text);
    const told = showing.said.map((said) => el("li", {}, el("code", {}, said.step), saidOf(said, showing.dice)));
    fill(
      place,
      smallBoard(showing, open),
      el("p", {}, el("small", {}, "Example: "), showing.title),
      showing.differs && el("p", "error", "Tonight’s rules play this example differently."),
      el("details", {}, el("summary", {}, "How it plays"), el("ol", "steps", ...told)),
      el("div", "ends", button("What if…", open), showing.others > 0 && button("Another example", () => showExample(place, number + 1), "quiet")),
    );
  } catch (error) {
    fill(place, errorOf(error));
  }
}
