// The texts that the box has held, for Undo, Redo and Back. The current one is the page's only state,
// apart from the rule set.

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} name What errors and the CSV call the text.
 * @property {"user" | "drawing" | "page"} author Who made it. The page makes examples and the games of links.
 * @property {number} index Which of its games is shown, from 0.
 * @property {Record<string, number>} shown The index of each game that has been shown, by its code, or by "" for none.
 */

export const PASTED = "pasted";
/** The oldest drafts are dropped past either of these. */
const MOST_DRAFTS = 1000;
const MOST_CHARACTERS = 50_000_000;
/** So much is kept across a reload. Browsers store about twice that for a page. */
const MOST_STORED_CHARACTERS = 1_200_000;
const DRAFTS_KEY = "stackloop-drafts";

/** @param {string} text @param {Draft["author"]} author @returns {Draft} */
export function draftOf(text, author, name = PASTED, index = 0) {
  // A text box turns all line ends into these anyway.
  return { text: text.replace(/\r\n?/g, "\n"), name, author, index, shown: {} };
}

/** The last drafts that fit within a number of characters. @param {Draft[]} drafts @param {number} budget */
function newest(drafts, budget) {
  const tooOld = drafts.findLastIndex(({ text }) => (budget -= text.length) < 0);
  return drafts.slice(tooOld + 1).slice(-MOST_DRAFTS);
}

export class Drafts {
  /** Oldest first, and never empty. The last is the current one. @type {Draft[]} */
  #done;
  /** The drafts that Redo brings back, the next one last. @type {Draft[]} */
  #undone = [];
  /** Names the gesture that made the current draft. @type {unknown} */
  #gesture;

  /** Goes on from the drafts of before a reload, if there are any. @param {Draft} first */
  constructor(first) {
    this.#done = [first];
    try {
      this.#done = JSON.parse(sessionStorage.getItem(DRAFTS_KEY) ?? "null") ?? this.#done;
    } catch {
      // A browser may deny storage. The address then still holds the game.
    }
    window.addEventListener("pagehide", () => this.#store());
    document.addEventListener("visibilitychange", () => document.hidden && this.#store());
  }

  get current() {
    return this.#done[this.#done.length - 1];
  }

  get canUndo() {
    return this.#done.length > 1;
  }

  get canRedo() {
    return this.#undone.length > 0;
  }

  /** Makes a draft the current one. Drafts of one gesture, such as a drag, are one step for Undo.
   * @param {Draft} draft @param {unknown} [gesture] */
  add(draft, gesture) {
    const { current } = this;
    // Most editors forget what was undone. Here the user's own texts stay within reach of Undo.
    const kept = this.#undone.splice(0).reverse().filter(({ author }) => author === "user");
    if (kept.length > 0) this.#done.push(...kept, current);
    const continues = gesture !== undefined && gesture === this.#gesture;
    if (continues || (draft.text === current.text && draft.name === current.name)) this.#done.pop();
    this.#done = [...newest(this.#done, MOST_CHARACTERS), draft];
    this.#gesture = gesture;
  }

  undo() {
    if (this.canUndo) this.#undone.push(...this.#done.splice(-1));
    this.#gesture = undefined;
  }

  redo() {
    this.#done.push(...this.#undone.splice(-1));
  }

  /** The latest draft that has shown a game, with that game picked. @param {string} game */
  lastShowing(game) {
    const draft = [...this.#undone, ...this.#done].findLast(({ shown }) => Object.hasOwn(shown, game));
    return draft && { ...draft, index: draft.shown[game] };
  }

  #store() {
    const drafts = newest(this.#done, MOST_STORED_CHARACTERS);
    try {
      sessionStorage.removeItem(DRAFTS_KEY);
      if (drafts.length > 0) sessionStorage.setItem(DRAFTS_KEY, JSON.stringify(drafts));
    } catch {
      // As above, or the storage is full.
    }
  }
}
