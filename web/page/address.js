// Keeps the game in the address, and the whole text in the history, so that links and Back work.
import { html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";

/**
 * @typedef {object} Input All that the page's answers depend on.
 * @property {string} text
 * @property {string} name What errors and the CSV call the text.
 * @property {number} index Which of its games is shown, from 0.
 * @property {import("./library.js").Rules} rules
 */

export const PASTED = "pasted";
/** Typing or drawing with shorter pauses than this is one step for Back. */
const PAUSE_MILLISECONDS = 1000;
let lastEdit = -Infinity;
/** Browsers ration changes of address, so there is at least this long between two. */
const SAVE_MILLISECONDS = 150;
let lastSave = -Infinity;
/** @type {{input: Input, address: string, timer: number} | undefined} */
let unsaved;

/** What the history or the address holds, or else this text. @param {string} text @returns {Input} */
export function inputFromAddress(text) {
  const address = new URLSearchParams(location.hash.slice(1));
  const rules = address.get("rules") === "17780" ? 17780 : 17837;
  return history.state ?? { text: address.get("game") ?? text, name: PASTED, index: 0, rules };
}

/** Starts a new step for Back, unless an edit only goes on from the last one. @param {{isEdit: boolean}} change */
export function beginStep({ isEdit }) {
  const goesOn = isEdit && performance.now() - lastEdit < PAUSE_MILLISECONDS;
  lastEdit = isEdit ? performance.now() : -Infinity;
  if (goesOn) return;
  saveNow();
  history.pushState(history.state, "");
}

/** For when Back or Forward has left the step. */
export function endStep() {
  lastEdit = -Infinity;
  window.clearTimeout(unsaved?.timer);
  unsaved = undefined;
}

/** @param {Input} input @param {string | null | undefined} game */
export function saveInput(input, game) {
  window.clearTimeout(unsaved?.timer);
  const timer = window.setTimeout(saveNow, Math.max(0, lastSave + SAVE_MILLISECONDS - performance.now()));
  unsaved = { input, address: `#${game ? `game=${game}&` : ""}rules=${input.rules}`, timer };
}

function saveNow() {
  if (unsaved) history.replaceState(unsaved.input, "", unsaved.address);
  window.clearTimeout(unsaved?.timer);
  unsaved = undefined;
  lastSave = performance.now();
}

export function offerLink() {
  const SHOWN_MILLISECONDS = 2500;
  html("copy-link").addEventListener("click", async () => {
    // A page that is served over plain HTTP has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(location.href).then(() => true, () => false);
    html("link-note").textContent = isCopied ? say.copied : say.copyAddress;
    setTimeout(() => html("link-note").replaceChildren(), SHOWN_MILLISECONDS);
  });
}
