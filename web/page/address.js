// Keeps the game, the rule set and the place in the replay in the address, so that links and Back work.
// The browser's history holds nothing else, and the page never depends on a change to it succeeding.

/**
 * @typedef {import("../../src/solutions/trace/player/player.js").Place} Place
 * @typedef {{game: string, rules: import("./library.js").Rules, place?: Place}} Address The game is a code, or "" for none.
 */

/** WebKit throws once a page has changed its address 100 times in 30 seconds. These keep below that:
 * a burst of changes is made at once, and later ones wait for their interval. */
const BURST = 20;
const INTERVAL_MILLISECONDS = 400;

/** @returns {Address} */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [turn, piece] = [fields.get("turn"), fields.get("piece") ?? undefined];
  return { game: fields.get("game") ?? "", rules: fields.get("rules") === "17780" ? 17780 : 17837, place: turn ? { turn, piece } : undefined };
}

/** @param {Address} address */
function hashOf({ game, rules, place }) {
  return `#${new URLSearchParams({ ...(game && { game }), rules: `${rules}`, ...place })}`;
}

/** @param {Address} address */
export const linkTo = (address) => new URL(hashOf(address), location.href).href;

export class AddressBar {
  /** @type {Address | undefined} */
  #unwritten;
  /** Whether the next other game or rule set gets an entry of its own in the history. */
  #startsEntry = false;
  #isEditing = false;
  #nextWrite = -Infinity;
  /** @type {number | undefined} */
  #timer;

  /** @param {(address: Address) => void} onVisit Back, Forward or the user has changed the address. */
  constructor(onVisit) {
    window.addEventListener("popstate", () => {
      [this.#unwritten, this.#startsEntry, this.#isEditing] = [undefined, false, false];
      onVisit(readAddress());
    });
  }

  /** Notes that the user changes something. A run of edits is one step for Back. @param {{isEdit: boolean}} change */
  beginStep({ isEdit }) {
    this.#startsEntry ||= !(isEdit && this.#isEditing);
    this.#isEditing = isEdit;
  }

  /** @param {Address} address */
  show(address) {
    this.#unwritten = address;
    if (this.#timer === undefined) this.#write();
  }

  #write() {
    this.#timer = undefined;
    const [address, now] = [this.#unwritten, performance.now()];
    if (!address || hashOf(address) === location.hash) return;
    if (now >= this.#nextWrite) {
      this.#nextWrite = Math.max(this.#nextWrite, now - BURST * INTERVAL_MILLISECONDS) + INTERVAL_MILLISECONDS;
      const shown = readAddress();
      const isNewEntry = this.#startsEntry && (shown.game !== address.game || shown.rules !== address.rules);
      try {
        history[isNewEntry ? "pushState" : "replaceState"](null, "", hashOf(address));
        this.#startsEntry &&= !isNewEntry;
        return;
      } catch {
        // The browser's limit is lower than was thought, so the change is tried again later.
      }
    }
    this.#timer = window.setTimeout(() => this.#write(), INTERVAL_MILLISECONDS);
  }
}
