// Small parts that several sections use.
import { element, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { Refusal } from "./library.js";
import { isTooLong, tooLong } from "./reading.js";

/** @param {string} label @param {(button: HTMLElement) => void} action */
export function button(label, action) {
  const made = element("button", {}, label);
  made.addEventListener("click", () => action(made));
  return made;
}

/** A line with a sign before it, so that its colour is not all that tells good from bad.
 * @param {"good" | "bad" | "doubt"} tone @param {(Node | string)[]} children */
export function signed(tone, ...children) {
  const sign = element("b", { class: "sign" }, { good: "✓", bad: "✕", doubt: "!" }[tone]);
  return element("div", { class: `signed ${tone}` }, sign, element("div", {}, ...children));
}

/** Why something failed, in the present language. @param {unknown} error */
export const reasonFor = (error) => (error instanceof Refusal ? error.words(say) : say.failed(`${error}`));

/** Shows a message at the foot of the window, where it is seen wherever the page is scrolled to.
 * @param {"bad" | "doubt"} tone @param {(Node | string)[]} children */
export function notify(tone, ...children) {
  html("notice").replaceChildren(signed(tone, ...children), button(say.close, dismissNotice));
}

export function dismissNotice() {
  html("notice").replaceChildren();
}

/** Copies a text, and says so on the button. If the browser will not copy, the text is shown instead.
 * @param {string} text @param {HTMLElement} pressed */
export async function copy(text, pressed) {
  const SHOWN_MILLISECONDS = 2000;
  // A page that is served over plain HTTP has no clipboard.
  const isCopied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
  if (!isCopied) return notify("doubt", say.copyByHand, element("pre", { class: "selectable" }, text));
  pressed.classList.add("copied");
  html("announcement").textContent = say.copied;
  setTimeout(() => {
    pressed.classList.remove("copied");
    html("announcement").replaceChildren();
  }, SHOWN_MILLISECONDS);
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  // Some browsers start to read the file only later.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Keeps out a paste that is past the limit, since laying it out would itself freeze the page.
 * @param {ClipboardEvent} event */
export function limitPaste(event) {
  if (!isTooLong(event.clipboardData?.getData("text") ?? "")) return;
  event.preventDefault();
  notify("bad", reasonFor(tooLong()));
}
