// The box that holds the games as text, with line numbers and with what is wrong in it.
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { button, signed } from "./widgets.js";

const PROBLEMS_SHOWN = 3;
/** A browser takes seconds to lay out a longer text, so the box shows only its start. */
const LINES_SHOWN = 5000;
/** Typing with shorter pauses than this is one step for Undo. */
const PAUSE_MILLISECONDS = 1000;

/** The end of the part of a text that differs from an earlier one. @param {string} before @param {string} after */
function endOfChange(before, after) {
  let [start, fromEnd] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (fromEnd < shorter - start && before.at(-1 - fromEnd) === after.at(-1 - fromEnd)) fromEnd++;
  return after.length - fromEnd;
}

export class TextBox {
  #box = find("#text", HTMLTextAreaElement);
  #onInput;
  /** @type {Set<number | null>} */
  #faultyLines = new Set();
  #lineCount = 1;
  /** Whether the text is one that the page put there, such as an example. A paste replaces all of it. */
  #isUntouched = false;
  /** The run of typing, or of deleting, that is under way. @type {{inputType: string, time: number} | undefined} */
  #run;
  /** What the problems below the box were made from. @type {unknown[]} */
  #problemsOf = [];

  /** @param {(text: string, gesture?: unknown) => void} onInput The inputs of one run of typing have the same `gesture`. */
  constructor(onInput) {
    this.#onInput = onInput;
    this.#box.addEventListener("beforeinput", (event) => this.#prepare(event));
    this.#box.addEventListener("input", () => onInput(this.#box.value, this.#run));
    this.#box.addEventListener("paste", (event) => this.#insert(event, event.clipboardData?.getData("text") ?? ""));
    this.#box.addEventListener("scroll", () => this.#numberLines());
    new ResizeObserver(() => this.#numberLines()).observe(this.#box);
    html("clear-text").addEventListener("click", () => onInput(""));
  }

  /** @param {import("./drafts.js").Draft} draft @param {import("./library.js").Entry[]} entries */
  show({ text, author }, entries) {
    const lines = text.split("\n");
    const [before, shown] = [this.#box.value, lines.slice(0, LINES_SHOWN).join("\n")];
    if (before !== shown) {
      const [{ scrollTop }, caret] = [this.#box, endOfChange(before, shown)];
      this.#box.value = shown;
      // In WebKit, placing the caret would take the focus from the board.
      if (document.activeElement === this.#box) this.#box.setSelectionRange(caret, caret);
      this.#box.scrollTop = scrollTop;
      this.#run = undefined;
    }
    this.#isUntouched = author === "page";
    this.#box.readOnly = lines.length > LINES_SHOWN;
    html("shortened").hidden = !this.#box.readOnly;
    this.#lineCount = Math.min(lines.length, LINES_SHOWN);
    if (entries !== this.#problemsOf[0] || say !== this.#problemsOf[1]) this.#showProblems(entries);
    this.#problemsOf = [entries, say];
    this.#numberLines();
  }

  /** Works out whether an input goes on from the last one. One that replaces a selection never does.
   * @param {InputEvent} event */
  #prepare(event) {
    const { inputType, data, timeStamp: time } = event;
    // A phone's keyboard pastes by typing all of the text at once.
    const isPaste = /^insertFrom(Paste|Drop)$/.test(inputType) || (inputType === "insertText" && /\S\s*\n/.test(data ?? ""));
    if (isPaste) return this.#insert(event, data ?? "");
    const [run, hasSelection] = [this.#run, this.#box.selectionStart !== this.#box.selectionEnd];
    const goesOn = run?.inputType === inputType && time - run.time < PAUSE_MILLISECONDS && !hasSelection;
    this.#run = goesOn ? Object.assign(run, { time }) : { inputType, time };
  }

  /** Takes over a paste that replaces all of the text, or that makes it too long for the box.
   * @param {Event} event @param {string} pasted */
  #insert(event, pasted) {
    const { value, selectionStart, selectionEnd, readOnly } = this.#box;
    const replacesAll = readOnly || this.#isUntouched;
    const text = replacesAll ? pasted : value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
    this.#run = undefined;
    if (event.defaultPrevented || !pasted || (!replacesAll && text.split("\n").length <= LINES_SHOWN)) return;
    event.preventDefault();
    this.#onInput(text);
    if (replacesAll) this.#box.setSelectionRange(this.#box.value.length, this.#box.value.length);
  }

  /** Shows the errors and warnings of some games. @param {import("./library.js").Entry[]} entries */
  #showProblems(entries) {
    const errors = entries.flatMap(({ error }) => error ?? []);
    const warnings = entries.flatMap((entry) => entry.warnings);
    const shown = [
      ...errors.slice(0, PROBLEMS_SHOWN).map((error) => this.#describe(error)),
      ...warnings.slice(0, PROBLEMS_SHOWN).map((warning) => signed("doubt", say.message(warning))),
    ];
    const more = errors.length + warnings.length - shown.length;
    html("problems").replaceChildren(...shown, more ? say.moreProblems(more) : "");
    this.#box.setAttribute("aria-invalid", `${errors.length > 0}`);
    this.#faultyLines = new Set(errors.map(({ line }) => line));
  }

  /** @param {import("./library.js").ReadError} error */
  #describe(error) {
    const { line, excerpt, hint } = error;
    const CONTEXT = 24;
    const quote = excerpt && [excerpt[0].slice(-CONTEXT), element("mark", {}, excerpt[1].slice(0, 2 * CONTEXT) || " "), excerpt[2].slice(0, CONTEXT)];
    return signed("bad",
      element("p", { class: "message" }, say.message(error)),
      quote ? element("pre", {}, ...quote) : "",
      hint ? element("p", { class: "soft" }, say.message(hint)) : "",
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
