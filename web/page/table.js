// The table of several games, a page of rows at a time.
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
import { agreementOf, toneOf } from "./answers.js";
import { say } from "./language.js";
import { BOTH_RULES, otherRules } from "./library.js";
import { button, download, signed } from "./widgets.js";

/**
 * @typedef {import("./library.js").Entry} Entry
 * @typedef {import("./library.js").Outcome} Outcome
 * @typedef {Entry & {index: number, outcomes: (Outcome | null)[], agreement?: import("./answers.js").Agreement}} Row
 */

const ROWS_PER_PAGE = 10;

/** @param {Row} row */
const isFaulty = ({ error, agreement }) => error !== null || (agreement !== undefined && agreement !== "right");

export class GameTable {
  #onPick;
  /** @type {Row[]} */
  #rows = [];
  /** @type {import("./library.js").Table | undefined} */
  #table;
  /** @type {import("./library.js").Rules} */
  #rules = 17837;
  #picked = 0;
  #page = 0;
  #onlyFaults = find("#only-faults", HTMLInputElement);

  /** @param {(index: number) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
    this.#onlyFaults.addEventListener("change", () => this.#turnTo(0));
    html("previous-rows").addEventListener("click", () => this.#turnTo(this.#page - 1));
    html("next-rows").addEventListener("click", () => this.#turnTo(this.#page + 1));
    html("csv").addEventListener("click", () => this.#table && download("stackloop.csv", this.#table.csv));
  }

  /** @param {Entry[]} entries @param {import("./library.js").Table} table @param {import("./library.js").Rules} rules @param {number} picked */
  show(entries, table, rules, picked) {
    const isSameView = table === this.#table && rules === this.#rules && picked === this.#picked;
    this.#rows = entries.map((entry, index) => {
      const outcomes = table.rows[index];
      return { ...entry, index, outcomes, agreement: agreementOf(entry.expected, outcomes.map((outcome) => outcome?.answer), rules) };
    });
    const hasFaults = this.#rows.some(isFaulty);
    if (table !== this.#table || !hasFaults) this.#onlyFaults.checked = false;
    this.#onlyFaults.disabled = !hasFaults;
    [this.#table, this.#rules, this.#picked] = [table, rules, picked];
    this.#summarise();
    html("table").hidden = html("table").inert = false;
    const place = this.#listed.findIndex(({ index }) => index === picked);
    this.#turnTo(isSameView ? this.#page : Math.floor(Math.max(place, 0) / ROWS_PER_PAGE));
  }

  /** Takes the table of an earlier text out of reach. It keeps its space, so that the page does not jump. */
  withdraw() {
    this.#table = undefined;
    html("table").inert = html("summary").inert = true;
  }

  /** @param {string} [reason] Why a text of several games has no table. */
  hide(reason) {
    this.#table = undefined;
    html("table").hidden = true;
    html("summary").inert = false;
    html("summary").replaceChildren(...(reason ? [signed("bad", reason)] : []));
  }

  #summarise() {
    /** @param {(row: Row) => unknown} test */
    const count = (test) => this.#rows.filter(test).length;
    const [broken, expected] = [count((row) => row.error), count((row) => row.agreement)];
    const [wrong, otherwise] = [count(isFaulty) - broken, count((row) => row.agreement === "otherRules")];
    const summary = say.summary({ games: this.#rows.length, broken, expected, wrong }, this.#rules);
    const words = otherwise ? `${summary} ${say.rightOtherwise(otherwise, otherRules(this.#rules))}` : summary;
    html("summary").inert = false;
    html("summary").replaceChildren(broken + expected ? signed(broken + wrong ? "bad" : "good", words) : words);
  }

  get #listed() {
    return this.#onlyFaults.checked ? this.#rows.filter(isFaulty) : this.#rows;
  }

  /** @param {number} page */
  #turnTo(page) {
    const [listed, before] = [this.#listed, page * ROWS_PER_PAGE];
    const shown = listed.slice(before, before + ROWS_PER_PAGE);
    const hadFocus = html("rows").contains(document.activeElement);
    this.#page = page;
    html("rows").replaceChildren(...shown.map((row) => this.#line(row)));
    if (hadFocus) html("rows").querySelector("[aria-current=true]")?.querySelector("button")?.focus();
    html("pages").hidden = listed.length <= ROWS_PER_PAGE;
    html("row-range").textContent = say.rowRange(before + 1, before + shown.length, listed.length);
    html("previous-rows").toggleAttribute("disabled", page === 0);
    html("next-rows").toggleAttribute("disabled", before + shown.length === listed.length);
  }

  /** @param {Row} row */
  #line({ index, error, outcomes, expected, agreement }) {
    const results = outcomes.flatMap((outcome) =>
      outcome ? element("td", {}, element("b", {}, outcome.answer ?? "?"), " ", element("span", { class: "soft" }, say.briefly(outcome))) : [],
    );
    const given = expected[BOTH_RULES.indexOf(this.#rules)] ?? "";
    const verdicts = { right: say.right, wrong: say.wrong, otherRules: say.rightUnder(otherRules(this.#rules)) };
    const check = agreement ? signed(toneOf(agreement), `${given}, ${verdicts[agreement]}`) : given;
    return element("tr", { "aria-current": `${index === this.#picked}` },
      element("th", { scope: "row" }, button(`${index + 1}`, () => this.#onPick(index))),
      ...(error ? [element("td", { colspan: 3 }, signed("bad", say.message(error)))] : [...results, element("td", {}, check)]));
  }
}
