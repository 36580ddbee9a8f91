// @ts-check

/**
 * What a patch from the table makes of the part of a scene that the page holds.
 * @param {any} old @param {Patch} patch @returns {any}
 */
export function patched(old, { put, keep, within }) {
  if (!within) return keep ? old.slice(0, keep) + put : put;
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [name, inner] of Object.entries(within)) copy[name] = patched(old[name], inner);
  return copy;
}
