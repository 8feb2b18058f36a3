// What a text holds: its games, and the board of the one that is picked.
import { askNow, LIMITS, Refusal } from "./library.js";

/**
 * @typedef {import("./library.js").Entry} Entry
 * @typedef {import("./library.js").Layout} Layout
 *
 * @typedef {object} Reading
 * @property {Entry[]} entries
 * @property {number} index Which entry is picked.
 * @property {string} [game] Its code, unless it is broken.
 * @property {Layout} [layout] What to draw. A board that has no pieces yet has this, but no game.
 * @property {unknown} [error] Why the text was not read at all.
 */

/** @param {string} text */
export const isTooLong = (text) => text.length > LIMITS.bytes || new TextEncoder().encode(text).length > LIMITS.bytes;

export const tooLong = () => new Refusal((say) => say.tooLong(LIMITS.bytes));

/** The text that was last read, which is asked for again whenever anything else changes.
 * @type {{text: string, name: string, entries: Entry[]} | undefined} */
let lastRead;

/** @param {string} text @param {string} name */
export function entriesOf(text, name) {
  if (lastRead?.text !== text || lastRead.name !== name) {
    if (isTooLong(text)) throw tooLong();
    lastRead = { text, name, entries: text.trim() ? askNow("read", { name, limit: LIMITS.games + 1 }, text) : [] };
  }
  if (lastRead.entries.length > LIMITS.games) throw new Refusal((say) => say.tooManyGames(LIMITS.games));
  return lastRead.entries;
}

/** Whether two lists have the same games with the same expected answers, and errors in the same places.
 * @param {Pick<Entry, "game" | "expected">[]} ones @param {Pick<Entry, "game" | "expected">[]} others */
export function areAlike(ones, others) {
  return ones.length === others.length && ones.every(({ game, expected }, index) => game === others[index].game && `${expected}` === `${others[index].expected}`);
}

/** A board with no pieces, as the judge's format would have it. It is not yet a game. @param {number[][]} colours */
export const bareBoardText = (colours) => `${colours.length} 0\n${colours.map((row) => `${row.join(" ")}\n`).join("")}`;

/** The layout of a text that is exactly what `bareBoardText` writes. @param {string} text @returns {Layout | undefined} */
function bareBoardIn(text) {
  if (!/^\d+ 0\n([012]( [012]){0,13}\n){1,14}$/.test(text)) return undefined;
  const colours = text.trim().split("\n").slice(1).map((row) => row.split(" ").map(Number));
  const isSquare = colours.every((row) => row.length === colours.length);
  return isSquare && bareBoardText(colours) === text ? { colours, places: [] } : undefined;
}

/** A game in the judge's format, or its code if that format cannot hold it. @param {string} game */
export const textOfGame = (game) => askNow("write", { layout: askNow("draw", { game }) }).text;

/** @param {import("./drafts.js").Draft} draft @returns {Reading} */
export function readDraft({ text, name, index }) {
  const bareBoard = bareBoardIn(text);
  if (bareBoard) return { entries: [], index: 0, layout: bareBoard };
  try {
    const entries = entriesOf(text, name);
    const picked = index < entries.length ? index : 0;
    const game = entries[picked]?.game ?? undefined;
    return { entries, index: picked, game, layout: game ? askNow("draw", { game }) : undefined };
  } catch (error) {
    return { entries: [], index: 0, error };
  }
}
