// Compares a solution's log with the game, and tells how to write one.
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
import { Derived } from "./derived.js";
import { describeFindings, isAgreement, turnToShow, wrongPlace } from "./findings.js";
import { say } from "./language.js";
import { askNow, otherRules, Refusal } from "./library.js";
import { isTooLong, textOfGame, tooLong } from "./reading.js";
import { button, copy, reasonFor, signed } from "./widgets.js";

/**
 * @typedef {import("./library.js").Rules} Rules
 * @typedef {import("../../src/solutions/trace/player/player.js").Place} Place
 * @typedef {{onChange: () => void, onShow: (place: Place) => void, onOpen: (game: string, rules: Rules) => void}} LogHost
 *
 * @typedef {object} Checked What became of a log.
 * @property {import("./findings.js").Comparison} [comparison]
 * @property {import("./library.js").Recording} [recording] The turn that the comparison speaks of.
 * @property {Refusal} [refusal] Why there is no comparison.
 * @property {[game: string, rules: Rules]} [fit] Another game or rule set that the whole log agrees with.
 */

/** A log that does not fit its game is tried on at most so many others. */
const MOST_OTHER_GAMES = 60;

/** @param {import("./library.js").LibraryWorker} worker @param {string} log @param {string} game @param {Rules} rules
 * @param {string[]} known Other games that the user may have run. @returns {Promise<Checked>} */
async function checkLog(worker, log, game, rules, known) {
  if (isTooLong(log)) throw tooLong();
  /** @type {Checked} */
  const checked = {};
  try {
    const comparison = (checked.comparison = await worker.ask("compare", { game, rules }, log));
    const turn = turnToShow(comparison);
    if (turn) checked.recording = await worker.ask("record", { game, rules, first: `${turn}`, last: `${turn}` });
    if (isAgreement(comparison)) return checked;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    checked.refusal = error;
  }
  const games = [...new Set([game, ...known])].slice(0, MOST_OTHER_GAMES);
  /** @type {[string, Rules][]} */
  const pairs = games.flatMap((each) => [[each, rules], [each, otherRules(rules)]]);
  const candidates = pairs.slice(1);
  return { ...checked, fit: candidates[(await worker.ask("identify", { candidates }, log)) ?? -1] };
}

export class LogCheck {
  #box = find("#log", HTMLTextAreaElement);
  #host;
  /** @type {Derived<Checked>} */
  #checked;
  /** What the findings on the screen were made from. @type {unknown[]} */
  #shown = [];

  /** @param {LogHost} host */
  constructor(host) {
    this.#host = host;
    this.#checked = new Derived(host.onChange);
    this.#box.addEventListener("input", host.onChange);
    for (const [language, line] of askNow("logging", null)) {
      html("logging-lines").append(element("dt", {}, language), element("dd", {}, element("code", { class: "selectable" }, line)));
    }
  }

  get isPending() {
    return this.#checked.isPending;
  }

  /** @param {string} log */
  open(log) {
    this.#box.value = log;
    this.#host.onChange();
  }

  /**
   * Shows what the log says of a game, and gives the place where the solution goes wrong, if one is known.
   * @param {{game?: string, rules: Rules, endsInFirstTurn: boolean}} subject @param {string[]} known
   */
  show({ game, rules, endsInFirstTurn }, known) {
    const log = this.#box.value;
    const hasLog = log.trim() !== "";
    if (!game || !hasLog) this.#checked.clear();
    const { value, error } = game && hasLog ? this.#checked.get([log, game, rules], (worker) => checkLog(worker, log, game, rules, known)) : {};
    const sources = [game, rules, endsInFirstTurn, hasLog, value, error, say];
    if (sources.some((source, index) => source !== this.#shown[index])) {
      this.#shown = sources;
      this.#showGame(game, endsInFirstTurn);
      const waiting = game ? element("p", { class: "soft" }, say.working) : signed("bad", say.logNeedsGame);
      const findings = game && value ? this.#describe(value, game, rules) : [error ? signed("bad", reasonFor(error)) : waiting];
      html("comparison").replaceChildren(...(hasLog ? findings : []));
      html("log-help").hidden = Boolean(value?.comparison) || this.#checked.isPending;
    }
    return value?.comparison && wrongPlace(value.comparison);
  }

  /** Says which game to run. @param {string | undefined} game @param {boolean} endsInFirstTurn */
  #showGame(game, endsInFirstTurn) {
    if (!game) return html("log-game").replaceChildren(say.noGameToRun);
    const { colours, places } = askNow("draw", { game });
    html("log-game").replaceChildren(
      element("p", {}, say.runOn(say.gameSize(colours.length, places.length)), " ", button(say.copyGame, (pressed) => copy(textOfGame(game), pressed))),
      endsInFirstTurn ? signed("doubt", say.endsInFirstTurn) : "");
  }

  /** @param {Checked} checked @param {string} game @param {Rules} rules */
  #describe({ comparison, recording, refusal, fit }, game, rules) {
    const opener = (/** @type {string} */ label) => (fit ? button(label, () => this.#host.onOpen(...fit)) : "");
    const hasOtherCount = typeof refusal?.kind === "object" && "WrongLength" in refusal.kind;
    const findings = comparison
      ? describeFindings(comparison, recording, this.#host.onShow)
      : [signed("bad", reasonFor(refusal)), hasOtherCount ? signed("doubt", say.logHasOtherCount) : ""];
    if (!fit) return findings;
    if (fit[0] === game) return [signed("doubt", say.logFitsOtherRules(fit[1], rules), " ", opener(say.switchTo(fit[1]))), ...findings];
    // A wrong program can look right on a game that is much like this one, so a move that is to blame is still shown.
    const isMoveBlamed = comparison && wrongPlace(comparison)?.piece;
    return [signed("doubt", say.logFitsOtherGame, " ", opener(say.openThatGame)), ...(isMoveBlamed ? findings : [])];
  }
}
