// The board that is drawn on, by mouse, touch or keys.
import { ARROWS, cellName, COLOURS, drawBoard, moveOutline, outlineShape, pieceShape, placePieces, stacksOf } from "../../src/solutions/trace/player/board.js";
import { element, find, html } from "../../src/solutions/trace/player/dom.js";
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
/** By the key's place, so that they work while a keyboard types Korean. @type {Record<string, string | undefined>} */
const TOOL_KEYS = { KeyW: "white", KeyR: "red", KeyB: "blue", KeyP: "piece", Delete: "remove", Backspace: "remove" };

export class Editor {
  #onEdit;
  #svg = find("#canvas svg", SVGSVGElement);
  #size = find("#size", HTMLSelectElement);
  #outline = outlineShape("cursor");
  /** @type {Layout} */
  #layout = resized({ colours: [], places: [] }, 4);
  /** The latest layout that the library took as a game. */
  #accepted = this.#layout;
  /** @type {Cell} */
  #cursor = [1, 1];
  /** The press that is under way, and the index of the piece under it or -1.
   * @type {{piece: number, hasMoved: boolean} | undefined} */
  #press;

  /** @param {(layout: Layout) => void} onEdit */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    for (let size = 1; size <= LARGEST_SIZE; size++) this.#size.append(element("option", { value: size }, `${size}×${size}`));
    this.#size.addEventListener("change", () => this.#edit(resized(this.#layout, Number(this.#size.value))));
    html("tools").addEventListener("change", () => this.#hint());
    const canvas = html("canvas");
    canvas.addEventListener("pointerdown", (event) => this.#startPress(event));
    canvas.addEventListener("pointermove", (event) => this.#drag(event));
    canvas.addEventListener("pointerup", () => this.#endPress());
    canvas.addEventListener("pointercancel", () => this.#dropPress());
    canvas.addEventListener("keydown", (event) => this.#type(event));
    // A finger scrolls the page, unless it paints or holds a piece.
    const isDrawing = () => this.#press && (this.#press.piece >= 0 || COLOURS.includes(this.#tool));
    canvas.addEventListener("touchstart", (event) => isDrawing() && event.preventDefault(), { passive: false });
    this.show(this.#layout);
  }

  /** @param {Layout} layout */
  show(layout) {
    this.#layout = this.#accepted = layout;
    if (!this.#press?.hasMoved || COLOURS.includes(this.#tool)) this.#draw(layout);
    this.#hint();
  }

  /** Undoes what did not make a game. @param {string} reason */
  refuse(reason) {
    this.show(this.#accepted);
    html("tool-hint").replaceChildren(signed("bad", reason));
  }

  get #tool() {
    return find("#tools :checked", HTMLInputElement).value;
  }

  #hint() {
    const tool = this.#tool;
    html("tool-hint").textContent = say.toolHints[tool === "piece" || tool === "remove" ? tool : "paint"];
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
    const isNew = JSON.stringify(layout) !== JSON.stringify(this.#layout);
    this.#layout = layout;
    this.#draw(layout);
    if (isNew) this.#onEdit(layout);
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
    this.#press = undefined;
    this.#draw(this.#layout);
  }

  /** @param {KeyboardEvent} event */
  #type(event) {
    const step = STEP_KEYS[event.key];
    const tool = event.key === " " || event.key === "Enter" ? this.#tool : TOOL_KEYS[event.code];
    if ((!step && !tool) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (tool) this.#use(tool);
    if (!step) return;
    const piece = topPiece(this.#layout, this.#cursor);
    this.#point([this.#cursor[0] + step[0], this.#cursor[1] + step[1]]);
    if (event.shiftKey && piece >= 0) this.#edit(withPieceMoved(this.#layout, piece, this.#cursor));
  }
}
