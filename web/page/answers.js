// The card of each rule set: the judge's answer, and then the truth.
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { BOTH_RULES, otherRules } from "./library.js";
import { download, signed } from "./widgets.js";

/**
 * @typedef {import("./library.js").Answer} Answer
 * @typedef {import("./library.js").Rules} Rules
 * @typedef {"right" | "wrong" | "otherRules"} Agreement How an expected answer compares with the true one.
 */

/** How a text's expected answer fares under a rule set, if it has one. Both lists are by rule set.
 * @param {(string | null)[]} expected @param {(string | null | undefined)[]} answers @param {Rules} rules
 * @returns {Agreement | undefined} */
export function agreementOf(expected, answers, rules) {
  const [ours, theirs] = [rules, otherRules(rules)].map((each) => BOTH_RULES.indexOf(each));
  if (!expected[ours] || !answers[ours]) return undefined;
  if (expected[ours] === answers[ours]) return "right";
  // An answer that is labelled with our rule set is not expected under the other.
  return expected[ours] === expected[theirs] && expected[theirs] === answers[theirs] ? "otherRules" : "wrong";
}

/** @param {Agreement} agreement */
export const toneOf = (agreement) => /** @type {const} */ ({ right: "good", wrong: "bad", otherRules: "doubt" })[agreement];

/** @param {Answer[]} answers @param {(string | null)[]} expected @param {Rules} picked */
export function showAnswers(answers, expected, picked) {
  const judged = answers.map(({ outcome }) => outcome.answer);
  BOTH_RULES.forEach((rules, index) => {
    /** @param {string} name */
    const field = (name) => find(`#answer-${rules} .${name}`, HTMLElement);
    const answer = answers[index];
    field("judge").textContent = judged[index] ?? "?";
    field("headline").textContent = say.headline(answer);
    // `prove` indents the line of each group.
    const lines = say.reasons(answer).map((line) => element("span", { class: line.startsWith(" ") ? "route" : "" }, `${line.trim()} `));
    field("reasons").replaceChildren(...lines);
    const agreement = agreementOf(expected, judged, rules);
    const isTold = agreement && (rules === picked || agreement === "right");
    field("expected").replaceChildren(isTold ? signed(toneOf(agreement), say.expected(`${expected[index]}`, agreement, rules, otherRules(rules))) : "");
    field("certificate").hidden = !answer.certificate;
    field("certificate").onclick = () => download(`stackloop-${rules}.cert.json`, `${answer.certificate}\n`);
  });
  html("cards").hidden = html("cards").inert = false;
  html("no-answer").hidden = true;
}

/** Withdraws the answers of an earlier game. They keep their space, so that the page does not jump. */
export function awaitAnswers() {
  for (const rules of BOTH_RULES) find(`#answer-${rules} .certificate`, HTMLElement).onclick = null;
  html("cards").inert = true;
  html("no-answer").hidden = true;
}

/** @param {string} reason */
export function showNoAnswer(reason) {
  awaitAnswers();
  html("no-answer").textContent = reason;
  html("no-answer").hidden = false;
  html("cards").hidden = true;
}
