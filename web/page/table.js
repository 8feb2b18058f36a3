// The table of several games, a page of rows at a time.
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { BOTH_RULES } from "./library.js";
import { button, download, signed } from "./widgets.js";

/**
 * @typedef {import("./library.js").Entry} Entry
 * @typedef {import("./library.js").Outcome} Outcome
 * @typedef {Entry & {index: number, outcomes: (Outcome | null)[], agrees: boolean | undefined}} Row
 */

const ROWS_PER_PAGE = 10;

export class GameTable {
  #onPick;
  /** @type {Row[]} */
  #rows = [];
  #csv = "";
  #picked = 0;
  #page = 0;
  #onlyFaults = find("#only-faults", HTMLInputElement);

  /** @param {(index: number) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
    this.#onlyFaults.addEventListener("change", () => this.#turnTo(0));
    html("previous-rows").addEventListener("click", () => this.#turnTo(this.#page - 1));
    html("next-rows").addEventListener("click", () => this.#turnTo(this.#page + 1));
    html("csv").addEventListener("click", () => download("stackloop.csv", this.#csv));
  }

  /** @param {Entry[]} entries @param {import("./library.js").Table} table @param {import("./library.js").Rules} rules @param {number} picked */
  show(entries, { rows, csv }, rules, picked) {
    this.#rows = entries.map((entry, index) => {
      const answer = rows[index][BOTH_RULES.indexOf(rules)]?.answer;
      return { ...entry, index, outcomes: rows[index], agrees: entry.expected && answer ? entry.expected === answer : undefined };
    });
    this.#csv = csv;
    this.#picked = picked;
    /** @param {(row: Row) => unknown} test */
    const count = (test) => this.#rows.filter(test).length;
    const [broken, wrong] = [count((row) => row.error), count((row) => row.agrees === false)];
    const expected = count((row) => row.agrees !== undefined);
    const summary = say.summary({ games: entries.length, broken, expected, wrong }, rules);
    html("summary").replaceChildren(broken + wrong + expected ? signed(broken + wrong ? "bad" : "good", summary) : summary);
    html("table").hidden = false;
    const place = this.#listed.findIndex(({ index }) => index === picked);
    this.#turnTo(Math.floor(Math.max(place, 0) / ROWS_PER_PAGE));
  }

  hide() {
    html("table").hidden = true;
    html("summary").replaceChildren();
  }

  get #listed() {
    return this.#rows.filter(({ error, agrees }) => !this.#onlyFaults.checked || error || agrees === false);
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
  #line({ index, error, outcomes, expected, agrees }) {
    const results = outcomes.flatMap((outcome) =>
      outcome ? element("td", {}, element("b", {}, outcome.answer ?? "?"), " ", element("span", { class: "soft" }, say.briefly(outcome))) : [],
    );
    const check = agrees === undefined ? (expected ?? "") : signed(agrees ? "good" : "bad", `${expected}, ${agrees ? say.right : say.wrong}`);
    return element("tr", { "aria-current": `${index === this.#picked}` },
      element("th", { scope: "row" }, button(`${index + 1}`, () => this.#onPick(index))),
      ...(error ? [element("td", { colspan: 3 }, signed("bad", error.message))] : [...results, element("td", {}, check)]));
  }
}
