// Words the values of the library's enums.

/** The words for each kind of one enum: a text, or a function of the kind's values.
 * @typedef {Record<string, string | ((values: any) => string)>} Wording */

/** @param {Wording} wording @param {import("./library.js").Variant} variant */
export function worded(wording, variant) {
  const [kind, values] = typeof variant === "string" ? [variant] : Object.entries(variant)[0];
  const words = wording[kind];
  return typeof words === "string" ? words : words(values);
}
