// @ts-check
/** Tonight's rules as a link. They stand after the #, so no server is sent them or keeps them. */

const MAX_HOUSE_BYTES = 10e6;

/** @param {Tonight} tonight */
export async function linkTo({ game = "", layers, settings, house }) {
  const keys = new URLSearchParams({ game, layers: (layers ?? []).join(" ") });
  for (const [name, value] of Object.entries(settings)) keys.append(`set.${name}`, value);
  if (house.length) keys.set("house", await packed(JSON.stringify(house)));
  return `${location.origin}/referee#search&${keys}`;
}

/** A link without `layers` names only a game, and leaves its rules as they were. @param {URLSearchParams} keys @returns {Promise<Tonight | undefined>} */
export async function rulesInLink(keys) {
  if (!keys.has("layers")) return undefined;
  const settings = [...keys].filter(([key]) => key.startsWith("set.")).map(([key, value]) => [key.slice(4), value]);
  return {
    layers: keys.get("layers")?.split(" ").filter(Boolean),
    settings: Object.fromEntries(settings),
    house: await houseIn(keys.get("house")),
  };
}

/** @param {string} text */
async function packed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string | null} letters @returns {Promise<HouseRule[]>} */
async function houseIn(letters) {
  if (!letters) return [];
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, out) => ((size += chunk.length) > MAX_HOUSE_BYTES ? out.error() : out.enqueue(chunk)),
  });
  try {
    const bytes = Uint8Array.from(atob(letters.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit);
    /** @type {HouseRule[]} */
    const house = await new Response(stream).json();
    return house.map(({ name, text }) => ({ name: String(name), text: String(text) }));
  } catch {
    throw new Error("The link’s house rules are cut short or damaged, so it was not used. Ask for it again.");
  }
}
