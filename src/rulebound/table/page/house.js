// @ts-check
/** A player's own TOML layers for one game. They stay in this browser, and go with each request. */

import { api, messageOf } from "./api.js";
import { button, el, fill } from "./dom.js";
import { download, editor, fileButton, needParts, pointAt, textOf } from "./referee/parts.js";

/** @typedef {HouseRule & {on: boolean}} Kept */

const MAX_FILES = 10;

/**
 * `onchange` gets those that are ticked and sound: once at the start, and after each change.
 * `layers` gives the ids of the built-in layers that are on, if they are not the usual ones.
 * `given` are taken in and ticked, in place of any others, as when they come with a link.
 * @param {HTMLElement} container
 * @param {{game: string, onchange: (house: HouseRule[]) => void, layers?: () => string[] | undefined, given?: HouseRule[]}} options
 * @returns {{reload: () => Promise<unknown>, apply: () => Promise<void>}} `reload` is for when the layers change
 */
export function houseRules(container, { game, onchange, layers, given }) {
  needParts();
  const key = `house-rules ${game}`;
  const kept = given ? withGiven(stored(key), given) : stored(key);
  const [list, fault] = [el("div", "files"), el("p", { className: "error", role: "alert" })];
  /** @type {Kept | undefined} */
  let editing;
  let latest = 0;
  let isEdited = false;

  async function reload() {
    const number = ++latest;
    isEdited = false;
    const ticked = kept.filter((rule) => rule.on);
    const house = ticked.map(({ name, text }) => ({ name, text }));
    fill(fault, store(key, kept));
    /** @type {Finding[]} */
    const found = await (house.length ? api("POST", "/referee/house", { game, layers: layers?.(), house }) : Promise.resolve([])).catch(
      (error) => house.map(() => ({ title: "", clauses: [], error: messageOf(error) })),
    );
    if (number !== latest || !container.contains(list)) return;
    fill(list, ...kept.map((rule) => itemOf(rule, found[ticked.indexOf(rule)])));
    const area = list.querySelector("textarea");
    if (area && editing) pointAt(area, found[ticked.indexOf(editing)]?.error ?? "");
    onchange(house.filter((_, place) => !found[place].error));
    return found;
  }

  /** Take in what has been typed since Apply was pressed. It throws if that has a fault. */
  async function apply() {
    const fault = isEdited && (await reload())?.find(({ error }) => error);
    if (fault) throw new Error(fault.error);
  }

  /** @param {() => unknown} change */
  const then = (change) => async () => {
    try {
      await change();
      await reload();
    } catch (error) {
      fill(fault, messageOf(error));
    }
  };

  /** A file of the same name is replaced. @param {string} name @param {string} text */
  function add(name, text) {
    const old = kept.find((rule) => rule.name === name);
    if (old) return Object.assign(old, { text, on: true });
    if (kept.length >= MAX_FILES) throw new Error(`There can be at most ${MAX_FILES} files of house rules.`);
    return kept[kept.push({ name, text, on: true }) - 1];
  }

  /** @param {"start" | "box"} draft @param {string} name */
  const begin = (draft, name) =>
    then(async () => {
      editing = kept.find((rule) => rule.name === name) ?? add(name, (await api("GET", `/referee/drafts/${game}`))[draft]);
    });

  /** @param {Kept} rule @param {Finding | undefined} finding */
  function itemOf(rule, finding) {
    const tick = el("input", { type: "checkbox", checked: rule.on, onchange: then(() => (rule.on = !rule.on)) });
    const state = !finding ? "Off" : finding.error ? "Not in force" : ["In force", ...finding.clauses].join(" · ");
    const status = el("small", {}, state);
    const name = el("span", {}, el("b", {}, finding?.title || rule.name), status);
    const isOpen = rule === editing;
    const toggle = button(isOpen ? "Close" : "Edit", then(() => (editing = isOpen ? undefined : rule)));
    const error = finding?.error && el("p", { className: "error", role: "alert" }, finding.error);
    return el("article", {}, el("div", "head", el("label", {}, tick, name), toggle), error, ...(isOpen ? editorOf(rule, status) : []));
  }

  /** @param {Kept} rule @param {HTMLElement} status */
  function editorOf(rule, status) {
    const area = editor(`Text of ${rule.name}`, rule.text);
    area.oninput = () => {
      rule.text = area.value;
      isEdited = true;
      fill(status, "Changed. It counts once you press Apply.");
      fill(fault, store(key, kept));
    };
    const remove = () => confirm(`Remove ${rule.name} from this browser?`) && kept.splice(kept.indexOf(rule), 1);
    const save = () => download(rule.name, rule.text);
    return [area, el("div", "ends", button("Apply", then(() => (rule.on = true)), "main"), button("Download", save), button("Remove", then(remove), "quiet"))];
  }

  const upload = fileButton("Upload a layer", (file) => then(async () => add(file.name, await textOf(file)))());
  const starts = [button("Write one", begin("start", "house-rules.toml")), button("Correct the stand-ins", begin("box", "my-box.toml"))];
  fill(container, el("div", "house", list, fault, el("div", "ends", upload, ...starts)));
  reload();
  return { reload, apply };
}

/** @param {string} key @returns {Kept[]} */
function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "[]");
  } catch {
    return [];
  }
}

/** Gives a warning if they cannot be kept. @param {string} key @param {Kept[]} kept */
function store(key, kept) {
  try {
    localStorage.setItem(key, JSON.stringify(kept));
    return "";
  } catch {
    return "This browser cannot keep them. Download them before you leave the page.";
  }
}

/** Someone else's file never overwrites one's own. @param {Kept[]} kept @param {HouseRule[]} given @returns {Kept[]} */
function withGiven(kept, given) {
  const others = kept.filter((own) => !given.some((rule) => rule.text === own.text));
  const taken = given.map(({ name, text }) => {
    while (others.some((own) => own.name === name)) name = `shared-${name}`;
    return { name, text, on: true };
  });
  return [...taken, ...others.map((own) => ({ ...own, on: false }))];
}
