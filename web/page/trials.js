// A few small games to try a solution on. Its answers show whether it has a known misreading.
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { askNow } from "./library.js";
import { textOfGame } from "./reading.js";
import { button, copy, signed } from "./widgets.js";

/**
 * @typedef {import("./library.js").Rules} Rules
 * @typedef {{name: string, mistake: string, forms: number[][]}} Misreading Each form has its answer for each game.
 * @typedef {{games: string[], answers: number[], misreadings: Misreading[]}} TrialSet
 */

/** Computed when the page is built, by ../trials.mjs. @type {Record<Rules, TrialSet>} */
export const TRIALS = JSON.parse(html("trial-sets").textContent ?? "");

/** The number that a program printed, `NaN` for anything else, or `undefined` for nothing. @param {string} printed */
function printedNumber(printed) {
  const text = printed.normalize("NFKC").replace("−", "-").trim();
  if (!text) return undefined;
  return /^-?\d+$/.test(text) ? Number(text) : NaN;
}

/** Loading a game changes the height of the sections above the one that the user is typing in. Other
 * browsers then keep the view still by themselves, but Safari does not. */
function keepViewStill() {
  const section = html("why-wrong");
  let top = section.offsetTop;
  new ResizeObserver(() => {
    if (section.contains(document.activeElement)) window.scrollBy(0, section.offsetTop - top);
    top = section.offsetTop;
  }).observe(html("page"));
}

export class Trials {
  /** What the user has entered for each game. @type {Record<Rules, string[]>} */
  #printed = { 17780: [], 17837: [] };
  /** @type {Rules} */
  #rules = 17837;
  /** The words that the rows were made with. @type {unknown} */
  #words;
  /** @type {string | undefined} */
  #shownGame;
  #onOpen;

  /** @param {(game: string) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    if (!CSS.supports("overflow-anchor", "auto")) keepViewStill();
  }

  /** @param {Rules} rules @param {string | undefined} shownGame */
  show(rules, shownGame) {
    const isNew = rules !== this.#rules || say !== this.#words;
    if (!isNew && shownGame === this.#shownGame) return;
    [this.#rules, this.#words, this.#shownGame] = [rules, say, shownGame];
    if (isNew) html("trial-games").replaceChildren(...TRIALS[rules].games.map((game, index) => this.#row(game, index)));
    this.#showMarks();
  }

  get #numbers() {
    return TRIALS[this.#rules].games.map((_, index) => printedNumber(this.#printed[this.#rules][index] ?? ""));
  }

  /** The games that got a wrong number, the easiest to follow first. */
  get #failed() {
    const [{ games, answers }, numbers] = [TRIALS[this.#rules], this.#numbers];
    return games.filter((_, index) => Number.isInteger(numbers[index]) && numbers[index] !== answers[index]);
  }

  /** @param {string} game @param {number} index */
  #row(game, index) {
    const [printed, { colours, places }] = [this.#printed[this.#rules], askNow("draw", { game })];
    const attributes = { value: printed[index] ?? "", placeholder: say.itPrinted, "aria-label": say.printedFor(index + 1), autocomplete: "off", enterkeyhint: "next" };
    const field = /** @type {HTMLInputElement} */ (element("input", attributes));
    // An answer is judged once it is whole, and not at each digit.
    field.addEventListener("change", () => {
      printed[index] = field.value;
      this.#showMarks();
      const [easiest] = this.#failed;
      if (easiest === game && game !== this.#shownGame) this.#onOpen(game);
    });
    field.addEventListener("keydown", ({ key }) => key === "Enter" && field.closest("li")?.nextElementSibling?.querySelector("input")?.focus());
    return element("li", {},
      element("details", {},
        element("summary", {}, element("b", {}, say.trial(index + 1)), " ", element("span", { class: "soft" }, say.gameSize(colours.length, places.length))),
        element("pre", { class: "selectable" }, textOfGame(game))),
      button(say.copy, (pressed) => copy(textOfGame(game), pressed)),
      field,
      element("div", { class: "mark" }));
  }

  #showMarks() {
    const { answers } = TRIALS[this.#rules];
    this.#numbers.forEach((number, index) => {
      const mark = find(`#trial-games li:nth-child(${index + 1}) .mark`, HTMLElement);
      if (number === undefined) mark.replaceChildren();
      else if (Number.isNaN(number)) mark.replaceChildren(signed("doubt", say.notANumber));
      else mark.replaceChildren(number === answers[index] ? signed("good", say.right) : signed("bad", say.shouldPrint(answers[index])));
    });
    html("diagnosis").replaceChildren(...this.#diagnosis());
  }

  /** A mistake is named only if every game has an answer, and those are the answers of one misreading alone. */
  #diagnosis() {
    const [{ games, misreadings }, numbers, failed] = [TRIALS[this.#rules], this.#numbers, this.#failed];
    const isComplete = numbers.every(Number.isInteger);
    if (failed.length === 0) return isComplete ? [signed("good", element("p", {}, say.allRight(misreadings.length)), this.#stressAdvice())] : [];

    const fitting = misreadings.filter(({ forms }) => forms.some((answers) => answers.every((answer, index) => answer === numbers[index])));
    const verdict = fitting.length === 1 ? element("b", {}, say.likelyMistake(fitting[0])) : isComplete ? say.noMistakeNamed : say.enterTheRest;
    const game = failed.find((each) => each === this.#shownGame) ?? failed[0];
    const toLog = button(say.findWrongMove, () => {
      if (game !== this.#shownGame) this.#onOpen(game);
      html("log-check").scrollIntoView();
      html("log").focus({ preventScroll: true });
    });
    return [signed("bad", element("p", {}, verdict), element("p", {}, say.failedTrial(games.indexOf(game) + 1, game === this.#shownGame)), toLog)];
  }

  #stressAdvice() {
    return element("div", {}, element("p", {}, say.notTested), element("pre", { class: "selectable" }, `stackloop stress --rules ${this.#rules} -- python3 solution.py`));
  }
}
