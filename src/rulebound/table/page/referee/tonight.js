// @ts-check
/** Ticking tonight's game, layers, readings and house rules. The browser remembers them. */

import { byId, el, fill, keepingFocus } from "../dom.js";
import { houseRules } from "../house.js";
import { ask, busy, errorOf, tonight } from "./asking.js";
import { linkTo } from "./link.js";
import { download } from "./parts.js";

const games = /** @type {HTMLSelectElement} */ (byId("game"));
const link = /** @type {HTMLInputElement} */ (byId("link"));

/** @type {(evening: Evening) => void} */
let announce;
/** @type {ReturnType<typeof houseRules>} */
let house;

/** @param {(evening: Evening) => void} onchange */
export function setUpTonight(onchange) {
  announce = onchange;
  games.onchange = () => chooseGame(games.value);
  byId("usual").onclick = () => change({ layers: undefined, settings: {} }).then(house.reload);
  byId("handbook").onclick = async () => download(`${tonight.game}-rules.html`, (await ask("handbook")).text);
  byId("share").onclick = share;
  link.onfocus = () => link.select();
}

/** With the rules that were last ticked for it, or those of a link. @param {string | undefined} wanted @param {Tonight} [linked] */
export function chooseGame(wanted, linked) {
  const choosing = async () => {
    /** @type {Evening} */
    const { game } = await ask("tonight", { tonight: { game: wanted } });
    const { layers, settings = {} } = linked ?? JSON.parse(localStorage.getItem(`tonight ${game}`) ?? "{}");
    const mine = { game, layers, settings, house: [] };
    const refusal = await ask("tonight", { tonight: mine }).then(() => null, (error) => error);
    Object.assign(tonight, mine, refusal && { layers: undefined, settings: {} });
    await new Promise((ready) => {
      const onchange = (/** @type {HouseRule[]} */ sound) => change({ house: sound }).then(ready);
      house = houseRules(byId("house"), { game, onchange, layers: () => tonight.layers, given: linked?.house });
    });
    if (refusal) throw new Error(`${refusal.message} The usual rules are in force instead.`);
  };
  return busy(choosing());
}

/** A change that the rules refuse is not made. @param {Partial<Tonight>} wanted @param {Element} [control] */
async function change(wanted, control) {
  for (const old of byId("tonight").querySelectorAll(".refusal")) old.remove();
  try {
    /** @type {Evening} */
    const evening = await ask("tonight", { tonight: { ...tonight, ...wanted } });
    Object.assign(tonight, wanted);
    localStorage.setItem("referee game", evening.game);
    localStorage.setItem(`tonight ${evening.game}`, JSON.stringify({ ...tonight, house: undefined }));
    keepingFocus(() => draw(evening));
    announce(evening);
    link.value = await busy(linkTo({ ...tonight, layers: ticked(evening) }));
    return true;
  } catch (error) {
    (control?.closest("label") ?? byId("layers")).after(el("div", "refusal", errorOf(error)));
    return false;
  }
}

/** @param {Evening} evening */
function ticked({ layers }) {
  return layers.filter((layer) => layer.on).map((layer) => layer.id);
}

/** @param {Evening} evening */
function draw(evening) {
  fill(games, ...Object.entries(evening.games).map(([value, title]) => el("option", { value }, title)));
  games.value = evening.game;
  fill(byId("notice"), `${evening.notice} Rulebound is an unofficial fan tool.`);
  fill(byId("layers"), ...evening.layers.map((layer) => layerControl(layer, ticked(evening))));
  const readings = evening.settings.filter((setting) => Object.keys(setting.answers).length > 0);
  fill(byId("readings"), ...readings.map(readingControl));
  fill(byId("numbers"), ...evening.settings.filter((setting) => !readings.includes(setting)).map(settingControl));
  fill(byId("share"), "Share");
}

/** @param {Evening["layers"][0]} layer @param {string[]} on */
function layerControl({ id, title, text }, on) {
  const tick = el("input", { type: "checkbox", checked: on.includes(id), "data-key": `layer ${id}` });
  tick.onchange = async () => {
    if (await change({ layers: tick.checked ? [...on, id] : on.filter((other) => other !== id) }, tick)) await busy(house.reload());
    else tick.checked = !tick.checked;
  };
  return el("label", "tick", tick, el("span", {}, el("b", {}, title), el("small", {}, text)));
}

/** @param {SettingField} reading */
function readingControl({ id, text, value, answers }) {
  const choices = Object.entries(answers).map(([name, answer]) => {
    const radio = el("input", { type: "radio", name: id, checked: name === value, "data-key": `reading ${id} ${name}` });
    radio.onchange = () => change({ settings: { ...tonight.settings, [id]: name } }, radio);
    return el("label", "tick", radio, answer);
  });
  return el("fieldset", "setting", el("legend", {}, el("b", "id", id), ` ${text}`), ...choices);
}

/** @param {SettingField} setting */
function settingControl({ id, text, value }) {
  const box = el("input", { type: "text", value, autocapitalize: "off", "data-key": `setting ${id}` });
  box.onchange = () => change({ settings: { ...tonight.settings, [id]: box.value } }, box);
  return el("label", "setting", el("span", {}, el("b", "id", id), ` ${text}`), box);
}

async function share() {
  link.select();
  // Over plain HTTP on a home network, a browser offers neither of the newer ways.
  if (navigator.share) await navigator.share({ title: "Tonight’s rules", url: link.value }).catch(() => {});
  else fill(byId("share"), document.execCommand("copy") ? "Copied" : "Copy it by hand");
}
