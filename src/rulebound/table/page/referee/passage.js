// @ts-check
/** A clause or a reading in a few lines: what it says, how far to trust it, and what it overrides. */

import { cite, el, standIn } from "../dom.js";
import { needParts } from "./parts.js";

const PARTS_SHOWN = 3;

/** @param {Passage} passage @param {Rulebook} book @param {string} [asked] the words searched for */
export function passageOf(passage, book, asked = "") {
  needParts();
  const { id, kind, layer, title, text, provenance, stand_in, standing } = passage;
  const parts = passage.parts.filter(([, said]) => kind === "reading" || !text.includes(said));
  /** @param {Pair} part */
  const line = ([name, said]) =>
    el("p", "line", el("b", {}, kind === "reading" ? `Not in force (${name}):` : name), ` ${said}`);
  /** @param {string} label @param {string[]} ids */
  const related = (label, ids) => ids.length > 0 && el("p", {}, el("small", {}, `${label} `), ...ids.map(cite));
  const shown = parts.length <= PARTS_SHOWN ? parts : bestOf(parts, asked);
  const folded = parts.filter((part) => !shown.includes(part));
  return el(
    "article",
    "passage",
    el("h3", {}, el("span", "id", id), title),
    el("p", {}, text),
    ...shown.map(line),
    folded.length > 0 && el("details", {}, el("summary", {}, `${folded.length} more of its parts`), ...folded.map(line)),
    related("Overrides", passage.overrides),
    related("Overridden by", passage.overridden_by),
    el(
      "p",
      {},
      el("b", stand_in ? "standing doubtful" : "standing", standing),
      el("small", {}, ` ${book.layers[layer]} · ${provenance} `),
      stand_in && standIn(),
    ),
  );
}

/** The parts that have most of the words, and their titles count double. @param {Pair[]} parts @param {string} asked */
function bestOf(parts, asked) {
  const stems = (asked.toLowerCase().match(/\p{L}{3,}/gu) ?? []).map((word) => word.slice(0, 4));
  /** @param {string} text */
  const hits = (text) => stems.filter((stem) => text.toLowerCase().includes(stem)).length;
  /** @param {Pair} part */
  const score = ([name, said]) => 2 * hits(name) + hits(said);
  return parts.toSorted((a, b) => score(b) - score(a)).slice(0, PARTS_SHOWN - 1);
}
