// @ts-check
/** The lab: asking for a comparison, and watching it run. */

import { api, messageOf } from "./api.js";
import { button, byId, drawing, el, fill, keepingFocus, refill } from "./dom.js";
import { houseRules } from "./house.js";

/**
 * @typedef {{id: string, title: string, on: boolean, clauses: Record<string, string>}} LabLayer
 * @typedef {{id: string, text: string, value: string, answers: Record<string, string>}} LabSetting
 * @typedef {{games: Record<string, string>, game: string, layers: LabLayer[], book: Record<string, string>,
 *   settings: LabSetting[], scenarios: {id: string, name: string, players: number[]}[], scenario: string, players: number,
 *   choices: {name: string, label: string, values: string[][]}[], bots: string[], limits: string}} LabForm
 * @typedef {{id: string, title: string, state: string, seeds: number, expected: number, seconds_left: number | null,
 *   verdict: string, warnings: string[], plot: string, error: string}} Run
 */

const KINDS = {
  drop: "Switch off a layer or a clause",
  add: "Add a layer",
  house: "Add my house rules",
  change: "Change a reading or a number",
  ablate: "Switch off each clause of a layer in turn",
  sweep: "Try several values of a setting",
};
const METRICS = { score: "A side's score", wins: "A side's win rate", draws: "Draws", "round-limit": "Round-limit games" };
const LENGTHS = { seeds: "A number of seeds", precision: "Until a precision" };

/** @type {LabForm} */
let form;
/** What each control holds, by its key. @type {Record<string, string>} */
let held = {};
/** @type {HouseRule[]} */
let house = [];
let poll = 0;

/** A refusal is shown until the next thing is tried. @param {() => unknown} work */
const trying = (work) => async () => {
  const toast = byId("refusal");
  toast.hidden = true;
  try {
    await work();
  } catch (error) {
    fill(toast, messageOf(error), button("Close", () => (toast.hidden = true)));
    toast.hidden = false;
  }
};

// The form

/** @param {object} base */
async function loadForm(base) {
  const before = form?.game;
  form = await api("POST", "/lab/form", base);
  if (form.game !== before) {
    [held, house] = [{}, []];
    houseRules(byId("house"), { game: form.game, onchange: (rules) => (house = rules) });
  }
  Object.assign(held, { game: form.game, scenario: form.scenario, players: String(form.players) });
  fill(byId("limits"), form.limits);
  byId("start").removeAttribute("disabled");
  drawForm();
}

function baseOrder() {
  const layers = form.layers.filter((layer) => layer.on).map((layer) => layer.id);
  return { game: form.game, layers, scenario: held.scenario, players: Number(held.players) };
}

function drawForm() {
  keepingFocus(() => {
    fill(byId("base"), ...baseFields());
    fill(byId("change"), whole(choice("kind", "What to try", Object.entries(KINDS))), ...changeFields());
    fill(byId("measure"), ...measureFields());
    byId("house").hidden = held.kind !== "house";
  });
}

function baseFields() {
  const reload = trying(() => loadForm(baseOrder()));
  const counts = form.scenarios.find((scenario) => scenario.id === form.scenario)?.players ?? [];
  const ticks = form.layers.map((layer) => {
    const onchange = trying(() => {
      const layers = form.layers.filter((each) => each.on !== (each === layer)).map((each) => each.id);
      return loadForm({ ...baseOrder(), layers }).finally(drawForm);
    });
    return el("label", "tick", el("input", { type: "checkbox", checked: layer.on, onchange, "data-key": layer.id }), layer.title);
  });
  return [
    choice("game", "Game", Object.entries(form.games), trying(() => loadForm({ game: held.game }))),
    choice("scenario", "Scenario", form.scenarios.map(({ id, name }) => [id, name]), reload),
    counts.length > 1 && choice("players", "Players", counts.map((count) => [`${count}`, `${count}`]), reload),
    ...form.choices.map(({ name, label, values }) => choice(`setup ${name}`, label, values)),
    choice("bot", "Bots", form.bots.map((bot) => [bot, bot]), drawForm, "heuristic"),
    whole(el("div", "fields", ...ticks)),
  ];
}

function changeFields() {
  const titled = (/** @type {boolean} */ on) => form.layers.filter((layer) => layer.on === on).map(({ id, title }) => [id, title]);
  if (held.kind === "house") return [];
  if (held.kind === "add") return [whole(choice("add", "Layer", titled(false)))];
  if (held.kind === "ablate") return [whole(choice("ablate", "Layer", titled(true)))];
  if (held.kind === "drop") {
    const clauses = [...form.layers.map((layer) => layer.clauses), form.book].flatMap((each) => Object.entries(each));
    return [whole(choice("drop", "Layer or clause", [...titled(true), ...clauses.map(([id, title]) => [id, `${id} ${title}`])]))];
  }
  const picker = whole(choice("setting", "Setting", form.settings.map(({ id, text }) => [id, `${id}: ${text}`])));
  const setting = form.settings.find(({ id }) => id === held.setting);
  if (!setting) return [picker];
  const [key, answers] = [`${held.kind} ${setting.id}`, Object.entries(setting.answers)];
  const others = answers.filter(([answer]) => answer !== setting.value);
  if (held.kind === "sweep") return [picker, whole(typed(key, "Values, as 1,2,3 or 1..3", others.map(([answer]) => answer).join(",")))];
  return [picker, whole(answers.length ? choice(key, "New answer", others) : typed(key, `New value (now ${setting.value})`, setting.value))];
}

function measureFields() {
  const seats = Array.from({ length: form.players }, (_, seat) => [`${seat}`, `Seat ${seat}`]);
  return [
    choice("metric", "Metric", Object.entries(METRICS)),
    choice("seat", "Side", seats),
    choice("length", "How long", Object.entries(LENGTHS)),
    held.length === "seeds" ? typed("seeds", "Seeds", "400") : typed("precision", "Precision (±)", "0.05"),
  ];
}

/** @param {string} key @param {string} label @param {string[][]} options @param {() => void} then */
function choice(key, label, options, then = drawForm, usual = "") {
  const ids = options.map(([id]) => id);
  held[key] = [held[key], usual].find((id) => ids.includes(id)) ?? ids[0] ?? "";
  const shown = options.length ? options : [["", "There is none"]];
  const select = el("select", { "data-key": key }, ...shown.map(([value, text]) => el("option", { value, selected: value === held[key] }, text)));
  select.onchange = () => {
    held[key] = select.value;
    then();
  };
  return el("label", "field", el("span", {}, label), select);
}

/** @param {string} key @param {string} label @param {string} usual */
function typed(key, label, usual) {
  const input = el("input", { type: "text", value: (held[key] ??= usual), "data-key": key });
  input.oninput = () => (held[key] = input.value);
  return el("label", "field", el("span", {}, label), input);
}

/** @param {HTMLElement} field */
function whole(field) {
  field.classList.add("whole");
  return field;
}

function changeOrder() {
  const { kind, setting } = held;
  if (kind === "house" && !house.length) throw new Error("Write or upload a house rule first, and tick it.");
  if (kind === "house") return { house };
  if (!held[kind === "change" || kind === "sweep" ? "setting" : kind]) throw new Error("There is nothing of that kind to try.");
  if (kind === "change") return { change: { [setting]: held[`change ${setting}`] } };
  if (kind === "sweep") return { sweep: `${setting}=${held[`sweep ${setting}`]}` };
  return { [kind]: kind === "ablate" ? held.ablate : [held[kind]] };
}

function lengthOrder() {
  if (held.length === "seeds") {
    const seeds = Number(held.seeds.replace(/[\s,]/g, ""));
    if (!Number.isSafeInteger(seeds) || seeds < 1) throw new Error("The number of seeds is a whole number, such as 400.");
    return { seeds };
  }
  const precision = Number(held.precision.replace(",", ".").replace(/[±%]/g, "")) / (held.precision.includes("%") ? 100 : 1);
  if (!Number.isFinite(precision)) throw new Error("The precision is a number, such as 0.05.");
  return { precision, seeds: Number.MAX_SAFE_INTEGER };
}

async function start() {
  const setup = Object.fromEntries(form.choices.map(({ name }) => [name, held[`setup ${name}`]]));
  const measure = { metric: held.metric, seat: Number(held.seat), ...lengthOrder() };
  await api("POST", "/lab/runs", { ...baseOrder(), setup, bots: [held.bot], ...changeOrder(), ...measure });
  await showRuns();
  byId("runs").firstElementChild?.scrollIntoView({ block: "nearest" });
}

// The runs

/** @param {Run} run */
const isUnderWay = (run) => run.state === "running" || run.state === "reporting";

async function showRuns() {
  /** @type {Run[]} */
  const runs = await api("GET", "/lab/runs");
  const list = byId("runs");
  byId("empty").hidden = runs.length > 0;
  if ([...list.children].map((card) => card.id).join() !== runs.map((run) => run.id).join()) {
    fill(list, ...runs.map((run) => el("article", { className: "run", id: run.id })));
  }
  // Part by part, so that a button stays put under a finger while the figures change.
  for (const run of runs) refill(byId(run.id), [el("h3", {}, run.title), accountOf(run), actionsOf(run)]);
  clearTimeout(poll);
  if (runs.some(isUnderWay)) poll = setTimeout(keepWatching, 1000);
}

function keepWatching() {
  showRuns().catch(() => (poll = setTimeout(keepWatching, 3000)));
}

/** @param {Run} run */
function accountOf(run) {
  const bar = el("progress", { "aria-label": "Seeds played", ...(run.seeds ? { max: run.expected, value: run.seeds } : {}) });
  return el(
    "div",
    "account",
    isUnderWay(run) && bar,
    el("small", {}, progressOf(run)),
    run.error && el("p", "failure", run.error),
    run.verdict && el("p", "verdict", run.state === "running" ? `So far: ${run.verdict}` : run.verdict),
    ...run.warnings.map((warning) => el("p", "warning", warning)),
    run.plot && el("figure", {}, drawing(run.plot)),
  );
}

/** @param {Run} run */
function progressOf({ state, seeds, expected, seconds_left: left }) {
  const played = seeds.toLocaleString("en");
  if (state === "reporting") return "Writing the report…";
  if (state !== "running") return `${{ done: "Done", stopped: "Stopped" }[state] ?? "Failed"} after ${played} ${seeds === 1 ? "seed" : "seeds"}`;
  if (left === null) return "Starting…";
  return `${played} of ${expected.toLocaleString("en")} seeds, about ${left < 90 ? `${Math.ceil(left)} s` : `${Math.round(left / 60)} min`} left`;
}

/** @param {Run} run */
function actionsOf(run) {
  const path = `/lab/runs/${run.id}`;
  const ask = (/** @type {string} */ method, more = "") => trying(() => api(method, path + more).then(showRuns));
  const link = (/** @type {string} */ file, /** @type {string} */ label, style = "quiet") => el("a", { className: `button ${style}`, href: `/api${path}/${file}` }, label);
  if (isUnderWay(run)) return el("div", "actions", button("Stop", ask("POST", "/stop")));
  const files = [link("linked.html", "Open the report", ""), link("report.html", "Save it"), link("games.csv", "CSV"), link("findings.json", "JSON")];
  const remove = () => (!run.seeds || confirm("Remove this comparison and its report?")) && ask("DELETE")();
  return el("div", "actions", ...(run.seeds && !run.error ? files : []), button("Remove", remove, "quiet"));
}

/** A report links here to have one of its games opened at the table. */
async function begin() {
  const watched = location.hash.match(/^#watch=([\w-]+\/[\w-]+\.json)$/);
  if (!watched) return Promise.all([loadForm({}), showRuns()]);
  history.replaceState(null, "", "/lab");
  try {
    location.replace(`/games/${(await api("POST", `/lab/runs/${watched[1]}`)).id}`);
  } catch (error) {
    await begin();
    throw error;
  }
}

byId("start").onclick = trying(start);
trying(begin)();
