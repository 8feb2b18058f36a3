// Draws a board and its pieces. A cell is one unit wide, and cell (1,1) starts at (1,1).
import { shape } from "./dom.js";

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{cell: Cell, height: number, direction: number}} Placement
 */

/** By the judge's number for a colour. */
export const COLOURS = ["white", "red", "blue"];
/** By the judge's number for a direction, less one. */
export const ARROWS = ["→", "←", "↑", "↓"];
const ANGLES = [0, 180, 270, 90];

// A pattern in a hidden drawing paints nothing, so the stripes of red have a drawing of their own.
document.body.append(
  shape("svg", { class: "patterns", "aria-hidden": "true" },
    shape("pattern", { id: "stripes", width: 0.2, height: 0.2, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" },
      shape("rect", { class: "ground", width: 0.2, height: 0.2 }),
      shape("rect", { class: "stripe", width: 0.06, height: 0.2 }))),
);

/** @param {Cell} cell */
export const cellName = ([row, column]) => `(${row},${column})`;

/** Draws the cells, and then these layers. @param {SVGElement} svg @param {number[][]} colours @param {Element[]} layers */
export function drawBoard(svg, colours, ...layers) {
  const size = colours.length;
  const cells = colours.flatMap((row, above) =>
    row.flatMap((colour, before) =>
      colour ? shape("rect", { class: COLOURS[colour], x: before + 1, y: above + 1, width: 1, height: 1 }) : [],
    ),
  );
  const ruler = { class: "ruler", "font-size": 12 + Math.floor(size * 1.5) };
  const lines = colours.flatMap((_, before) => {
    const line = before + 1;
    return [
      shape("path", { class: "grid", d: `M${line} 1v${size}h1v-${size}zM1 ${line}h${size}v1h-${size}z` }),
      shape("text", { ...ruler, x: 100 * line + 50, y: 76 }, `${line}`),
      shape("text", { ...ruler, x: 74, y: 100 * line + 50 }, `${line}`),
    ];
  });
  svg.setAttribute("viewBox", `0.5 0.5 ${size + 0.55} ${size + 0.55}`);
  svg.replaceChildren(shape("rect", { class: "white", x: 1, y: 1, width: size, height: size }), ...cells, ...lines, ...layers);
}

/** @param {number} piece @param {import("./dom.js").Attributes} attributes */
export function pieceShape(piece, attributes) {
  const drop = shape("path", { d: "M.53 0 .26 .26A.368 .368 0 1 1 .26 -.26z" });
  return shape("g", attributes, drop, shape("text", {}, `${piece}`));
}

/** Each stack's piece numbers, bottom first, by the name of its cell. @param {Placement[]} places */
export function stacksOf(places) {
  /** @type {Map<string, number[]>} */
  const stacks = new Map();
  places.forEach(({ cell, height }, index) => {
    const stack = stacks.get(cellName(cell)) ?? [];
    stack[height] = index + 1;
    stacks.set(cellName(cell), stack);
  });
  return stacks;
}

/** A stack climbs from the lower left of its cell to the upper right. @param {SVGElement[]} shapes @param {Placement[]} places */
export function placePieces(shapes, places) {
  const stacks = stacksOf(places);
  places.forEach(({ cell, height, direction }, index) => {
    const count = stacks.get(cellName(cell))?.length ?? 1;
    const scale = [0.95, 0.66, 0.52][count - 1] ?? 0.42;
    const spread = [0, 0.38, 0.27][count - 1] ?? 0.72 / (count - 0.5);
    const shift = (height - (count - 1) / 2) * spread;
    const [x, y] = [cell[1] + 0.5 + shift, cell[0] + 0.5 - shift];
    shapes[index].style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    shapes[index].firstElementChild?.setAttribute("transform", `rotate(${ANGLES[direction - 1]})`);
  });
}

/** @param {string} name Its class. */
export const outlineShape = (name) => shape("rect", { class: name, width: 0.9, height: 0.9, rx: 0.1 });

/** Puts an outline on a cell, or hides it. @param {SVGElement} outline @param {Cell | undefined} cell */
export function moveOutline(outline, cell) {
  outline.toggleAttribute("hidden", !cell);
  if (cell) outline.setAttribute("transform", `translate(${cell[1] + 0.05} ${cell[0] + 0.05})`);
}
