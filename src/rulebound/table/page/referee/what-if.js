// @ts-check
/** A what-if. The page holds its text and how far it has got, and sends both with each tap. */

import { drawBoard, setUpBoard } from "../board.js";
import { drawPanels } from "../cards.js";
import { byId, fill, keepingFocus } from "../dom.js";
import { ask, busy, errorOf, latestOnly, tonight } from "./asking.js";
import { drawChances, drawWalk } from "./walk.js";

const KEPT = "what-if under way";

/** @type {Move} */
let held = {};
/** @type {WhatIf | undefined} */
let shown;
/** @type {string[]} the texts before each change of the position */
let earlier = [];
let queue = Promise.resolve();
let isNew = false;

/** What the player can do. */
export const actions = {
  /** @param {string} pick */
  tap: (pick) => send(() => ({ do: "tap", picks: [...(held.picks ?? []), pick] })),
  /** @param {Pick<Button, "choice" | "picks">} pressed */
  press: ({ choice, picks }) => send(() => (choice === null ? { do: "tap", picks } : { do: "press", words: choice })),
  /** @param {"try" | "step" | "roll"} what @param {string} words */
  say: (what, words) => send(() => ({ do: what, words, editing: false })),
  /** @param {number} at */
  goTo: (at) => send(() => ({ at, picks: [] })),
  /** @param {number} seat */
  sit: (seat) => send(() => ({ seat, picks: [] })),
  /** @param {boolean} editing */
  edit: (editing) => send(() => ({ editing, picks: [] })),
  undo: () => send(() => ({ text: earlier.pop() ?? held.text, picks: [] })),
  /** @param {string} name @param {number} value */
  dial: (name, value) => send(() => ({ dials: { ...held.dials, [name]: value } })),
};

/**
 * @param {string} text a situation of tonight's game
 * @param {number | null} at how many of its steps to take
 * @param {Tonight} [rules] in place of tonight's, as for a position from a game
 */
export function openWhatIf(text, at = null, rules = undefined) {
  sessionStorage.setItem(KEPT, JSON.stringify({ game: tonight.game, text, at, rules }));
  [held, shown, earlier, isNew] = [{}, undefined, [], true];
  byId("desk").hidden = true;
  if (location.hash === "#what-if") showWhatIf();
  else location.hash = "what-if";
}

/** The one that was under way in this tab, ruled on afresh. Gives false if there is none. */
export function showWhatIf() {
  const { game, text, at, rules } = JSON.parse(sessionStorage.getItem(KEPT) ?? "{}");
  const isKept = game !== undefined && game === tonight.game;
  byId("opening").hidden = isKept;
  if (!isKept) [held, shown, byId("desk").hidden] = [{}, undefined, true];
  else send(() => ({ tonight: rules ?? tonight, text, at, picks: [] }));
  return isKept;
}

export function ownRules() {
  return held.tonight === tonight ? undefined : held.tonight;
}

export function whatIfHeld() {
  return held;
}

/** One request at a time, each from where the last left off, so that quick taps add up. @param {() => Move} asked @returns {Promise<WhatIf | undefined>} */
function send(asked) {
  const sent = queue.then(async () => {
    const move = { ...held, ...asked() };
    try {
      return show(move, await ask("what-if", move));
    } catch (error) {
      if (!shown) held = { tonight: move.tonight, text: move.text };
      byId("opening").hidden = shown !== undefined;
      fill(byId(shown ? "ruling" : "unopened"), errorOf(error));
      return undefined;
    }
  });
  queue = sent.then(() => {});
  return busy(sent);
}

/** @param {Move} move @param {WhatIf} next */
function show(move, next) {
  const { editing = false, dials } = move;
  if (editing && move.text && next.text !== move.text) earlier.push(move.text);
  // A change may stop the steps short. They are taken again if a later change lets them be.
  const at = editing ? (move.at ?? next.said.length) : next.said.length;
  const hasMoved = next.text !== shown?.text || next.said.length !== shown?.said.length || next.refusal !== null;
  held = { tonight: move.tonight, text: next.text, at, editing, seat: next.seat, picks: next.scene.picks, dials };
  shown = next;
  sessionStorage.setItem(KEPT, JSON.stringify({ game: tonight.game, text: next.text, at, rules: ownRules() }));
  [byId("opening").hidden, byId("desk").hidden] = [true, false];
  fill(byId("unopened"));
  keepingFocus(() => {
    drawWalk(next, { editing, canUndo: earlier.length > 0, hasMoved }, actions);
    drawPanels(next.scene.panels, actions.tap);
    if (isNew) drawBoard({ ...next.scene.board, focus: null }, actions.dial);
    if (isNew) byId("fit").click();
    drawBoard(next.scene.board, actions.dial);
  });
  isNew = false;
  weigh();
  return next;
}

const weigh = latestOnly(
  async () => held.text && ask("odds", held),
  (chances) => chances && drawChances(chances, actions),
  (error) => fill(byId("chances"), errorOf(error)),
);

setUpBoard(actions.tap);
