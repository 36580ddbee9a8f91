// @ts-check
/** The odds of an attack: a badge on each target, and a chart for the one that is picked. */

import { api } from "./api.js";
import { byId, drawing } from "./dom.js";
import { oddsChart } from "./odds.js";

const MAX_AIMS = 24;

/** @type {Map<string, Chart | null>} by choice, for the position that is showing */
const known = new Map();
let knownAt = "";
/** @type {Sight} */
let latest;

/** @param {string} path of the game @param {Sight} sight */
export async function drawAims(path, sight) {
  latest = sight;
  if (sight.news !== knownAt) known.clear();
  knownAt = sight.news;
  const wanted = Object.entries(sight.scene.aims).filter(([, choice]) => !known.has(choice)).slice(0, MAX_AIMS);
  draw();
  if (!wanted.length || sight.seat === null) return;
  for (const [, choice] of wanted) known.set(choice, null);
  /** @type {Record<string, Chart>} */
  const charts = await api("POST", `${path}/odds`, { seat: sight.seat, aims: Object.fromEntries(wanted) }).catch(() => ({}));
  if (knownAt !== sight.news) return;
  for (const [pick, choice] of wanted) known.set(choice, charts[pick]);
  draw();
}

function draw() {
  const { aims, picks } = latest.scene;
  for (const old of document.querySelectorAll(".odds-badge, #about .odds")) old.remove();
  const charts = Object.entries(aims).flatMap(([pick, choice]) => {
    const chart = known.get(choice);
    return chart ? [{ pick, chart }] : [];
  });
  for (const { pick, chart } of charts) pin(pick, chart.badge);
  // On a phone a chart that nobody asked for would cover the board.
  const isRoomy = matchMedia("(min-width: 981px)").matches;
  const picked = charts.length === 1 && isRoomy ? charts[0] : charts.findLast(({ pick }) => picks.includes(pick));
  if (picked) byId("about").prepend(oddsChart(picked.chart));
}

/** @param {string} pick @param {string} text */
function pin(pick, text) {
  const board = byId("board").querySelector("svg");
  const target = board?.querySelector(`[data-pick="${CSS.escape(pick)}"]`);
  const toBoard = board?.getScreenCTM()?.inverse();
  if (!board || !target || !toBoard) return;
  const { left, width, top } = target.getBoundingClientRect();
  const { x, y } = new DOMPoint(left + width / 2, top).matrixTransform(toBoard);
  const wide = 8 * text.length + 12;
  const badge = drawing(
    `<svg><g class="odds-badge" transform="translate(${x} ${y})"><rect x="${-wide / 2}" y="-12" width="${wide}" height="18" rx="9"/><text y="-3"/></g></svg>`,
  )?.firstElementChild;
  badge?.lastElementChild?.append(text);
  if (badge) board.append(badge);
}
