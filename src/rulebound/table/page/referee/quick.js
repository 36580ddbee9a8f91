// @ts-check
/** The game's quick forms. The answer follows each change of a field. */

import { button, byId, el, fill } from "../dom.js";
import { uploadOf } from "../uploads.js";
import { ask, busy, errorOf, latestOnly } from "./asking.js";
import { fileButton } from "./parts.js";
import { smallBoard } from "./showing.js";
import { saidOf } from "../verdict.js";
import { openWhatIf } from "./what-if.js";

const result = byId("result");

/** @type {FormOffered | undefined} */
let form;
/** @type {Record<string, string | Upload>} */
let fields = {};

const watch = new IntersectionObserver((seen) => (byId("gist").hidden = seen[seen.length - 1].isIntersecting), {
  root: byId("quick"),
  rootMargin: "0px 0px -110px",
});
watch.observe(result);

export const answerForm = latestOnly(
  async () => form && ask("form", { words: form.id, fields: counting(form) }),
  (/** @type {Showing | undefined} */ showing) => (showing ? show(showing) : fill(result, el("p", "soft", "This game has no quick forms."))),
  fail,
);

/** What is filled in stays, as long as the form is the same. @param {FormOffered[]} forms */
export function offerForms(forms, chosen = forms.find((each) => each.id === form?.id) ?? forms[0]) {
  if (JSON.stringify(chosen) !== JSON.stringify(form)) {
    fields = {};
    fill(byId("fields"), ...(chosen?.fields ?? []).map(controlOf));
    fill(result);
    fill(byId("gist"));
  }
  form = chosen;
  const choose = (/** @type {FormOffered} */ each) => () => {
    offerForms(forms, each);
    answerForm();
  };
  const choices = forms.map((each) => el("button", { type: "button", onclick: choose(each), "aria-pressed": each === form }, each.title));
  fill(byId("forms"), ...choices);
}

/** Grey out each field that another has made moot, and give the rest. @param {FormOffered} form */
function counting(form) {
  const counted = { ...fields };
  for (const { name, unless } of form.fields) {
    const usual = form.fields.find((other) => other.name === unless)?.default;
    const isMoot = unless in fields && fields[unless] !== usual;
    byId(`field-${name}`).closest(".field")?.toggleAttribute("inert", isMoot);
    if (isMoot) delete counted[name];
  }
  return counted;
}

/** @param {Showing} showing */
function show(showing) {
  const open = () => openWhatIf(showing.text, showing.said.length);
  const charts = showing.said.filter((said) => said.chart);
  const others = showing.said.filter((said) => !said.chart);
  const told = [...charts, ...others].map((said) => saidOf(said, showing.dice));
  const onward = button(charts.length ? "What if…" : "Walk on from here", open, charts.length ? "" : "main");
  fill(result, ...told, onward, smallBoard(showing, open));
  const chart = charts[0]?.chart;
  const gist = chart && [chart.badge, chart.mean && `${chart.mean} on average`].filter(Boolean).join(" · ");
  showGist(chart ? chart.title : "The answer is below", gist ?? "");
}

/** @param {unknown} error */
function fail(error) {
  fill(result, errorOf(error));
  showGist("That cannot be: see why", "");
}

/** On a phone the answer is below the fields, so its gist stays in sight. @param {string} title @param {string} figures */
function showGist(title, figures) {
  fill(byId("gist"), el("span", {}, title), el("b", {}, `${figures} ↓`));
  byId("gist").onclick = () => result.scrollIntoView({ behavior: "smooth" });
}

/** @param {Field} field */
function controlOf(field) {
  const id = `field-${field.name}`;
  /** @param {string | Upload} value */
  const set = (value) => {
    fields[field.name] = value;
    answerForm();
  };
  const make = { number: stepper, flag: tick }[field.kind] ?? chooser;
  return el("div", `field ${field.kind}`, el("label", { htmlFor: id }, field.label), make(field, id, set));
}

/** @typedef {(field: Field, id: string, set: (value: string | Upload) => void) => HTMLElement} Control */

/** @type {Control} */
const tick = (field, id, set) => {
  const box = el("input", { id, type: "checkbox", checked: field.default === true });
  box.onchange = () => set(box.checked ? "yes" : "no");
  return box;
};

/** @type {Control} */
const stepper = ({ label, least, most, default: usual }, id, set) => {
  const box = el("input", { id, type: "number", min: String(least), max: String(most), value: String(usual) });
  box.oninput = () => box.value && set(box.value);
  box.onfocus = () => box.select();
  /** @param {string} sign @param {number} by @param {string} way */
  const step = (sign, by, way) => {
    const onclick = () => set((box.value = String(Math.min(Math.max(Number(box.value) + by, least), most))));
    return el("button", { type: "button", onclick, "aria-label": `${way}: ${label}` }, sign);
  };
  return el("div", "stepper", step("−", -1, "Less"), box, step("+", 1, "More"));
};

/** @type {Control} */
const chooser = ({ kind, values, default: usual }, id, set) => {
  const list = el("select", { id }, ...values.map(([value, label]) => el("option", { value, selected: value === usual }, label)));
  /** @type {Map<HTMLOptionElement, Upload>} */
  const uploads = new Map();
  list.onchange = () => set(uploads.get(list.selectedOptions[0]) ?? list.value);
  /** @param {Upload} upload */
  const take = (upload) => {
    const option = list.appendChild(el("option", { selected: true }, upload.name));
    uploads.set(option, upload);
    set(upload);
  };
  return kind === "file" ? el("div", "pair", list, fileButton("Upload", (file) => busy(uploadOf(file)).then(take, fail))) : list;
};
