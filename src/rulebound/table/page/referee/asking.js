// @ts-check
/** Tonight's rules, which go with every question to the server. */

import { api, messageOf } from "../api.js";
import { el } from "../dom.js";

/** @type {Tonight} */
export const tonight = { settings: {}, house: [] };

let underWay = 0;

/** @param {string} route @param {object} [question] */
export function ask(route, question = {}) {
  return busy(api("POST", `/referee/${route}`, { tonight, ...question }));
}

/** The page is marked busy until the work is done, and whatever waits on it has drawn. @template T @param {Promise<T>} work */
export function busy(work) {
  const count = (/** @type {number} */ change) => (document.body.ariaBusy = String((underWay += change) > 0));
  count(+1);
  return work.finally(() => setTimeout(() => count(-1)));
}

/** @param {unknown} error */
export function errorOf(error) {
  return el("p", { className: "error", role: "alert" }, messageOf(error));
}

/**
 * For a question that is put again at each keystroke. One is out at a time, and only the answer
 * to the last is shown.
 * @template T @param {() => Promise<T>} put @param {(answer: T) => void} show @param {(error: unknown) => void} fail
 */
export function latestOnly(put, show, fail) {
  let isOut = false;
  let isStale = false;
  return async () => {
    isStale = isOut;
    if (isOut) return;
    isOut = true;
    do {
      isStale = false;
      await put().then((answer) => isStale || show(answer), (error) => isStale || fail(error));
    } while (isStale);
    isOut = false;
  };
}
