// @ts-check
/** The links that this browser has opened. There are no accounts, so they are "my games". */

const MOST = 200;

/** @returns {string[]} */
export function keptLinks() {
  return (localStorage.getItem("links") ?? "").split(" ").filter(Boolean);
}

/** @param {string} key */
export function keepLink(key) {
  localStorage.setItem("links", [...new Set([key, ...keptLinks()])].slice(0, MOST).join(" "));
}

/** @param {string} key */
export function forgetLink(key) {
  localStorage.setItem("links", keptLinks().filter((other) => other !== key).join(" "));
  localStorage.removeItem(`read ${key}`);
}
