// @ts-check
/** The game's drawing of its board, with its dials and key. */

import { Camera } from "./camera.js";
import { button, byId, drawing, el, fill } from "./dom.js";
import { ZOOM_STEP, focusOn, pickOf, watchKeys, watchPointers } from "./gestures.js";

const frame = byId("board");
const camera = new Camera(frame);

let drawn = "";
/** @type {string | undefined} how the board was turned when it was last fitted */
let fittedAt;
let followed = "";
let height = Infinity; // of the frame, when it was last drawn in
/** @type {string | null} the pick whose answer is awaited */
let tapped = null;

/** @param {(pick: string) => void} tap */
export function setUpBoard(tap) {
  watchPointers(camera, (pick) => {
    tapped = pick;
    tap(pick);
  });
  watchKeys(camera, tap);
  byId("zoom-in").onclick = () => camera.zoom(ZOOM_STEP);
  byId("zoom-out").onclick = () => camera.zoom(1 / ZOOM_STEP);
  byId("fit").onclick = () => camera.fit();
  // Only a new width refits: on a phone the height changes with each prompt.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width) camera.fit();
    width = innerWidth;
  });
}

/** @param {Board} board @param {(name: string, value: number) => void} setDial */
export function drawBoard(board, setDial) {
  if (board.svg !== drawn) redraw(board.svg);
  const turning = String(board.dials.filter((dial) => dial.turns).map((dial) => dial.value));
  if (turning !== fittedAt) camera.fit();
  fittedAt = turning;
  if (frame.clientHeight !== height && tapped === null) camera.tidy();
  height = frame.clientHeight;
  if (board.focus && String(board.focus) !== followed) camera.follow(board.focus);
  // On a phone, a longer prompt may cover what is to be tapped again.
  else if (tapped !== null) reveal(tapped);
  tapped = null;
  followed = String(board.focus);
  fill(byId("dials"), ...board.dials.map((dial) => dialControl(dial, setDial)));
  fill(byId("legend-items"), ...board.legend.map(([svg, meaning]) => el("li", {}, drawing(svg), meaning)));
  byId("legend").hidden = !board.legend.length;
}

/** Resize the board's frame about its middle. @param {() => void} resize */
export function keepingCentre(resize) {
  const before = frame.clientHeight;
  resize();
  camera.pan(0, (frame.clientHeight - before) / 2);
}

/** @param {string} pick */
function reveal(pick) {
  const thing = frame.querySelector(`:is(.offered, .picked)[data-pick="${CSS.escape(pick)}"]`);
  if (thing) camera.reveal(thing);
}

/** @param {string} markup */
function redraw(markup) {
  const svg = drawing(markup);
  if (!svg) return;
  const focused = frame.contains(document.activeElement) ? pickOf(document.activeElement) : null;
  drawn = markup;
  camera.show(svg);
  fill(frame, svg);
  if (focused === null) return;
  const again = frame.querySelector(`[data-pick="${CSS.escape(focused)}"]`);
  if (again) focusOn(again);
  else frame.focus();
}

/** @param {Dial} dial @param {(name: string, value: number) => void} setDial */
function dialControl({ name, label, value, least, most, turns }, setDial) {
  const span = most - least + 1;
  /** @param {string} sign @param {number} by @param {string} way */
  const step = (sign, by, way) => {
    const next = turns ? least + ((value - least + by + span) % span) : value + by;
    const control = button(sign, () => setDial(name, next));
    control.disabled = next < least || next > most;
    control.ariaLabel = control.title = control.dataset.key = `${label}: ${way}`;
    return control;
  };
  if (turns) return el("div", "cluster", step("↺", -1, "anticlockwise"), step("↻", 1, "clockwise"));
  const reading = el("span", {}, el("small", {}, label), el("b", {}, String(value)));
  return el("div", "cluster", step("▾", -1, "less"), reading, step("▴", 1, "more"));
}
