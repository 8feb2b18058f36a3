// The box that holds the games as text, with line numbers and with what is wrong in it.
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { button, limitPasting, signed } from "./widgets.js";

const PROBLEMS_SHOWN = 3;
/** A browser takes seconds to lay out a longer text, so the box shows only its start. */
const LINES_SHOWN = 5000;

export class TextBox {
  #box = find("#text", HTMLTextAreaElement);
  /** @type {Set<number | null>} */
  #faultyLines = new Set();
  #lineCount = 1;

  /** @param {(text: string) => void} onInput */
  constructor(onInput) {
    this.#box.addEventListener("input", () => onInput(this.#box.value));
    this.#box.addEventListener("scroll", () => this.#numberLines());
    new ResizeObserver(() => this.#numberLines()).observe(this.#box);
    limitPasting(this.#box, (reason) => this.refuse(reason));
    this.#box.addEventListener("paste", (event) => {
      const { value, selectionStart, selectionEnd, readOnly } = this.#box;
      const pasted = event.clipboardData?.getData("text") ?? "";
      const text = readOnly ? pasted : value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
      if (event.defaultPrevented || (!readOnly && text.split("\n").length <= LINES_SHOWN)) return;
      event.preventDefault();
      onInput(text);
    });
    html("clear-text").addEventListener("click", () => onInput(""));
  }

  /** @param {string} text */
  show(text) {
    const lines = text.split(/\r\n?|\n/);
    const shown = lines.slice(0, LINES_SHOWN).join("\n");
    if (this.#box.value !== shown) this.#box.value = shown;
    this.#box.readOnly = lines.length > LINES_SHOWN;
    html("shortened").hidden = !this.#box.readOnly;
    this.#lineCount = Math.min(lines.length, LINES_SHOWN);
    this.#numberLines();
  }

  /** Shows the errors and warnings of some games. @param {import("./library.js").Entry[]} entries */
  showProblems(entries) {
    const errors = entries.flatMap(({ error }) => error ?? []);
    const warnings = entries.flatMap((entry) => entry.warnings);
    const shown = [
      ...errors.slice(0, PROBLEMS_SHOWN).map((error) => this.#describe(error)),
      ...warnings.slice(0, PROBLEMS_SHOWN).map((warning) => signed("doubt", warning)),
    ];
    const more = errors.length + warnings.length - shown.length;
    html("problems").replaceChildren(...shown, more ? say.moreProblems(more) : "");
    this.#box.setAttribute("aria-invalid", `${errors.length > 0}`);
    this.#faultyLines = new Set(errors.map(({ line }) => line));
    this.#numberLines();
  }

  /** Says why something was not taken. @param {string} reason */
  refuse(reason) {
    html("problems").replaceChildren(signed("bad", reason));
  }

  /** @param {import("./library.js").ReadError} error */
  #describe({ message, line, excerpt, hint }) {
    const CONTEXT = 24;
    const quote = excerpt && [excerpt[0].slice(-CONTEXT), element("mark", {}, excerpt[1].slice(0, 2 * CONTEXT) || " "), excerpt[2].slice(0, CONTEXT)];
    return signed("bad",
      element("p", { class: "message" }, message),
      quote ? element("pre", {}, ...quote) : "",
      hint ? element("p", { class: "soft" }, hint) : "",
      line && line <= LINES_SHOWN ? button(say.goToLine(line), () => this.#selectLine(line)) : "");
  }

  get #lineHeight() {
    return parseFloat(getComputedStyle(this.#box).lineHeight);
  }

  /** @param {number} line */
  #selectLine(line) {
    const lines = this.#box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, text) => length + text.length + 1, 0);
    this.#box.focus();
    this.#box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    this.#box.scrollTop = (line - 3) * this.#lineHeight;
  }

  /** Only the lines in view are numbered, since there can be a great many. */
  #numberLines() {
    const height = this.#lineHeight;
    const above = Math.floor(this.#box.scrollTop / height);
    const length = Math.min(Math.ceil(this.#box.clientHeight / height) + 1, this.#lineCount - above);
    const numbers = Array.from({ length }, (_, index) => {
      const line = above + index + 1;
      return element("div", { class: this.#faultyLines.has(line) ? "faulty" : "" }, element("span", {}, `${line}`));
    });
    html("line-numbers").replaceChildren(...numbers);
    html("line-numbers").style.translate = `0 ${above * height - this.#box.scrollTop}px`;
    html("numbered").style.setProperty("--digits", `${Math.max(2, `${this.#lineCount}`.length)}`);
  }
}
