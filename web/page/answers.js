// The card of each rule set: the judge's answer, and then the truth.
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { BOTH_RULES } from "./library.js";
import { download, signed } from "./widgets.js";

/**
 * @typedef {import("./library.js").Answer} Answer
 * @typedef {import("./library.js").Rules} Rules
 */

/** @param {(rules: Rules) => void} onPick */
export function offerRules(onPick) {
  for (const rules of BOTH_RULES) find(`#answer-${rules} input`, HTMLElement).addEventListener("change", () => onPick(rules));
}

/** @param {Rules} rules */
export function markRules(rules) {
  find(`#answer-${rules} input`, HTMLInputElement).checked = true;
  for (const label of document.querySelectorAll(".under")) label.textContent = say.under(rules);
}

/** @param {Rules} rules @param {Answer} answer @param {string | null} expected */
export function showAnswer(rules, answer, expected) {
  /** @param {string} name */
  const field = (name) => find(`#answer-${rules} .${name}`, HTMLElement);
  const { outcome, certificate } = answer;
  field("judge").textContent = outcome.answer ?? "?";
  field("headline").textContent = say.headline(answer);
  // `prove` indents the line of each group.
  const lines = say.reasons(answer).map((line) => element("span", { class: line.startsWith(" ") ? "route" : "" }, `${line.trim()} `));
  field("reasons").replaceChildren(...lines);
  const agrees = expected === outcome.answer;
  field("expected").replaceChildren(expected && outcome.answer ? signed(agrees ? "good" : "bad", say.expected(expected, agrees)) : "");
  field("certificate").hidden = !certificate;
  field("certificate").onclick = () => download(`stackloop-${rules}.cert.json`, `${certificate}\n`);
  html("cards").hidden = false;
  html("no-answer").hidden = true;
}

/** @param {string} reason */
export function showNoAnswer(reason) {
  html("no-answer").textContent = reason;
  html("no-answer").hidden = false;
  html("cards").hidden = true;
}
