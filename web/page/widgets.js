// Small pieces that several sections use.
import { element } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { LIMITS } from "./library.js";

/** @param {string} label @param {() => void} action */
export function button(label, action) {
  const made = element("button", {}, label);
  made.addEventListener("click", action);
  return made;
}

/** A line with a sign before it, so that its colour is not all that tells good from bad.
 * @param {"good" | "bad" | "doubt"} tone @param {(Node | string)[]} children */
export function signed(tone, ...children) {
  const sign = element("b", { class: "sign" }, { good: "✓", bad: "✕", doubt: "!" }[tone]);
  return element("div", { class: `signed ${tone}` }, sign, element("div", {}, ...children));
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  // Some browsers start to read the file only later.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const isTooLong = (text) => text.length > LIMITS.bytes || new Blob([text]).size > LIMITS.bytes;

/** Keeps out a paste that is past the limit, since laying it out would itself freeze the page.
 * @param {HTMLTextAreaElement} box @param {(reason: string) => void} refuse */
export function limitPasting(box, refuse) {
  box.addEventListener("paste", (event) => {
    if (!isTooLong(event.clipboardData?.getData("text") ?? "")) return;
    event.preventDefault();
    refuse(say.tooLong(LIMITS.bytes));
  });
}
