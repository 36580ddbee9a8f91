// @ts-check
/** Who may hold a seat: a person at this screen, a friend by link, or a bot. */

const FRIEND = "(friend)";

/** @param {string[]} bots @returns {Pair[]} */
export function holders(bots) {
  return [["", "A person at this screen"], [FRIEND, "A friend, by link"], ...bots.map((id) => /** @type {Pair} */ ([id, botName(id)]))];
}

/** @param {Player} player */
export function holderOf({ bot, remote }) {
  return bot ?? (remote ? FRIEND : "");
}

/** @param {string} holder @param {string} [name] @returns {Player} */
export function playerOf(holder, name) {
  return holder && holder !== FRIEND ? { bot: holder } : { name, remote: holder === FRIEND };
}

/** @param {string} bot */
export function botName(bot) {
  return `${bot[0].toUpperCase()}${bot.slice(1)} bot`;
}
