// Compares a solution's log with the game.
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { Library, LIMITS, reportingFailure } from "./library.js";
import { button, isTooLong, limitPasting, signed } from "./widgets.js";

async function showLoggingLines() {
  const library = new Library();
  for (const [language, line] of await library.ask("logging", null)) {
    html("logging-lines").append(element("dt", {}, language), element("dd", {}, element("code", {}, line)));
  }
}

export class LogCheck {
  #library = new Library();
  #box = find("#log", HTMLTextAreaElement);
  #onShowTurn;
  /** @type {{game: string, rules: import("./library.js").Rules} | undefined} */
  #subject;

  /** @param {(turn: number) => void} onShowTurn */
  constructor(onShowTurn) {
    this.#onShowTurn = onShowTurn;
    this.#box.addEventListener("input", () => this.#compare());
    limitPasting(this.#box, (reason) => this.refuse(reason));
    html("to-log").addEventListener("click", () => {
      html("log-check").scrollIntoView();
      this.#box.focus({ preventScroll: true });
    });
    showLoggingLines();
  }

  /** @param {{game: string, rules: import("./library.js").Rules} | undefined} subject */
  compareWith(subject) {
    this.#subject = subject;
    this.#compare();
  }

  /** @param {string} log */
  open(log) {
    this.#box.value = log;
    this.#compare();
  }

  /** @param {string} reason */
  refuse(reason) {
    this.#report([signed("bad", reason)], true);
  }

  /** @param {(Node | string)[]} findings @param {boolean} needsHelp */
  #report(findings, needsHelp) {
    html("comparison").replaceChildren(...findings);
    html("log-help").hidden = !needsHelp;
  }

  #compare() {
    const log = this.#box.value;
    this.#library.cancel();
    if (!log.trim()) return this.#report([], true);
    if (isTooLong(log)) return this.refuse(say.tooLong(LIMITS.bytes));
    if (!this.#subject) return this.refuse(say.logNeedsGame);
    this.#report([element("p", { class: "soft" }, say.working)], false);
    const compared = this.#library.ask("compare", this.#subject, log).then((comparison) => this.#show(comparison));
    reportingFailure(compared, (reason) => this.refuse(reason));
  }

  /** @param {import("./library.js").Comparison} comparison */
  #show({ text, wrongTurn, isNumberedAsInput, oddLines }) {
    const agreement = isNumberedAsInput ? signed("good", say.logAgrees) : signed("doubt", say.logIsRenumbered);
    const difference = (/** @type {number} */ turn) =>
      signed("bad", element("b", {}, say.wrongTurn(turn)), " ", button(say.showInReplay, () => this.#onShowTurn(turn)));
    const doubt = oddLines.length ? signed("doubt", say.oddLines(oddLines)) : "";
    this.#report([wrongTurn === null ? agreement : difference(wrongTurn), doubt, element("pre", { lang: "en", tabindex: 0 }, text)], false);
  }
}
