// The board that is drawn on, by mouse, touch or keys. It shows only what it is given: an edit goes to
// the text, and comes back from there.
import { ARROWS, cellName, COLOURS, drawBoard, moveOutline, outlineShape, pieceShape, placePieces, stacksOf } from "../../src/solutions/trace/player/board.js";
import { element, find, html, keyOf } from "../../src/solutions/trace/player/dom.js";
import { painted, resized, topPiece, withoutPiece, withPieceAddedOrTurned, withPieceMoved } from "./edits.js";
import { say } from "./language.js";
import { signed } from "./widgets.js";

/**
 * @typedef {import("./library.js").Layout} Layout
 * @typedef {import("../../src/solutions/trace/player/board.js").Cell} Cell
 */

const LARGEST_SIZE = 14;
/** @type {Record<string, Cell | undefined>} */
const STEP_KEYS = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
/** @type {Record<string, string | undefined>} */
const TOOL_KEYS = { w: "white", r: "red", b: "blue", p: "piece", Delete: "remove", Backspace: "remove" };
/** @type {Layout} */
const NO_BOARD = { colours: [], places: [] };

/** @param {Layout | undefined} one @param {Layout | undefined} other */
const isSameLayout = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export class Editor {
  #onEdit;
  #svg = find("#canvas svg", SVGSVGElement);
  #size = find("#size", HTMLSelectElement);
  #outline = outlineShape("cursor");
  #layout = NO_BOARD;
  /** The layout before a run of changes of size, and the one after it. Growing again restores what fell off.
   * @type {{before: Layout, after: Layout} | undefined} */
  #resizing;
  /** Why the last edit was not made, until the board or the language changes. @type {{words: unknown, line: Node} | undefined} */
  #refusal;
  /** @type {Cell} */
  #cursor = [1, 1];
  /** The press that is under way, and the index of the piece under it or -1.
   * @type {{piece: number, hasMoved: boolean} | undefined} */
  #press;

  /** @param {(layout: Layout, gesture: unknown) => void} onEdit The edits of one drag have the same `gesture`. */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    for (let size = 1; size <= LARGEST_SIZE; size++) this.#size.append(element("option", { value: size }, `${size}×${size}`));
    this.#size.addEventListener("change", () => this.#resize(Number(this.#size.value)));
    html("tools").addEventListener("change", () => {
      this.#refusal = undefined;
      this.#hint();
    });
    const canvas = html("canvas");
    canvas.addEventListener("pointerdown", (event) => this.#startPress(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointerup", () => this.#endPress());
    canvas.addEventListener("pointercancel", () => this.#dropPress());
    canvas.addEventListener("keydown", (event) => this.#type(event));
    // A finger scrolls the page, unless it paints or holds a piece.
    const isDrawing = () => this.#press && (this.#press.piece >= 0 || COLOURS.includes(this.#tool));
    canvas.addEventListener("touchstart", (event) => isDrawing() && event.preventDefault(), { passive: false });
  }

  /** Shows a layout, or no board at all. @param {Layout} layout */
  show(layout = NO_BOARD) {
    const hasBoard = layout !== NO_BOARD;
    html("canvas").hidden = !hasBoard;
    html("no-board").hidden = hasBoard;
    html("tools").inert = this.#size.disabled = !hasBoard;
    if (!isSameLayout(layout, this.#layout)) {
      this.#layout = layout;
      this.#refusal = undefined;
      // A piece that is being dragged may not be on the new board.
      if (!hasBoard || !COLOURS.includes(this.#tool)) this.#press = undefined;
      if (hasBoard) this.#draw(layout);
    }
    if (hasBoard) this.#point(this.#cursor);
    else html("cursor-cell").replaceChildren();
    this.#hint();
  }

  /** Says why an edit was not made, and draws the board as it was. @param {string} reason @param {Node | string} way What to do instead. */
  refuse(reason, way) {
    this.#refusal = { words: say, line: signed("bad", reason, " ", way) };
    this.#draw(this.#layout);
    this.#hint();
  }

  get #tool() {
    return find("#tools :checked", HTMLInputElement).value;
  }

  #hint() {
    const [tool, resizing] = [this.#tool, this.#resizing];
    const fallen = resizing && isSameLayout(resizing.after, this.#layout) ? resizing.before.places.length - resizing.after.places.length : 0;
    const hint = html("tool-hint");
    if (this.#layout === NO_BOARD) hint.replaceChildren();
    else if (this.#refusal?.words === say) hint.replaceChildren(this.#refusal.line);
    else if (fallen > 0) hint.replaceChildren(signed("doubt", say.fellOff(fallen)));
    else hint.textContent = say.toolHints[tool === "piece" || tool === "remove" ? tool : "paint"];
  }

  /** @param {number} size */
  #resize(size) {
    const before = this.#resizing && isSameLayout(this.#resizing.after, this.#layout) ? this.#resizing.before : this.#layout;
    this.#edit(resized(before, size));
    this.#resizing = { before, after: this.#layout };
    this.#hint();
  }

  /** @param {Layout} layout */
  #draw({ colours, places }) {
    const pieces = places.map((_, index) => pieceShape(index + 1, { class: "piece" }));
    placePieces(pieces, places);
    drawBoard(this.#svg, colours, this.#outline, ...pieces);
    this.#size.value = `${colours.length}`;
    this.#point(this.#cursor);
  }

  /** Moves the cursor to the nearest cell that there is. @param {number[]} cell */
  #point(cell) {
    const { colours, places } = this.#layout;
    const [row, column] = cell.map((line) => Math.max(1, Math.min(Math.floor(line), colours.length)));
    this.#cursor = [row, column];
    moveOutline(this.#outline, this.#cursor);
    const stack = stacksOf(places).get(cellName(this.#cursor)) ?? [];
    const pieces = stack.map((piece) => `${piece}${ARROWS[places[piece - 1].direction - 1]}`);
    html("cursor-cell").textContent = say.cell(cellName(this.#cursor), colours[row - 1][column - 1], pieces);
  }

  /** @param {Layout} layout */
  #edit(layout) {
    if (isSameLayout(layout, this.#layout)) this.#draw(layout);
    else this.#onEdit(layout, this.#press);
  }

  /** Uses a tool at the cursor. @param {string} tool */
  #use(tool) {
    if (tool === "piece") this.#edit(withPieceAddedOrTurned(this.#layout, this.#cursor));
    else if (tool === "remove") this.#edit(withoutPiece(this.#layout, this.#cursor));
    else this.#edit(painted(this.#layout, this.#cursor, COLOURS.indexOf(tool)));
  }

  /** The row and the column under a pointer, with their fractions. @param {PointerEvent} event */
  #under({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.#svg.getScreenCTM()?.inverse());
    return [y, x];
  }

  /** @param {PointerEvent} event */
  #startPress(event) {
    const under = this.#under(event);
    if (event.button !== 0 || !event.isPrimary || Math.min(...under) < 1) return;
    html("canvas").setPointerCapture(event.pointerId);
    this.#point(under);
    this.#press = { piece: topPiece(this.#layout, this.#cursor), hasMoved: false };
    if (COLOURS.includes(this.#tool)) this.#use(this.#tool);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    if (!this.#press || !event.isPrimary) return;
    const before = cellName(this.#cursor);
    this.#point(this.#under(event));
    if (cellName(this.#cursor) === before) return;
    this.#press.hasMoved = true;
    if (COLOURS.includes(this.#tool)) this.#use(this.#tool);
    else if (this.#tool === "piece" && this.#press.piece >= 0) this.#draw(withPieceMoved(this.#layout, this.#press.piece, this.#cursor));
  }

  #endPress() {
    const press = this.#press;
    this.#press = undefined;
    if (!press || COLOURS.includes(this.#tool)) return;
    if (!press.hasMoved) this.#use(this.#tool);
    else if (this.#tool === "piece" && press.piece >= 0) this.#edit(withPieceMoved(this.#layout, press.piece, this.#cursor));
  }

  #dropPress() {
    if (this.#press) this.#draw(this.#layout);
    this.#press = undefined;
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const step = STEP_KEYS[event.key];
    const tool = event.key === " " || event.key === "Enter" ? this.#tool : TOOL_KEYS[keyOf(event)];
    if ((!step && !tool) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (tool) this.#use(tool);
    if (!step) return;
    const piece = topPiece(this.#layout, this.#cursor);
    this.#point([this.#cursor[0] + step[0], this.#cursor[1] + step[1]]);
    if (event.shiftKey && piece >= 0) this.#edit(withPieceMoved(this.#layout, piece, this.#cursor));
  }
}
