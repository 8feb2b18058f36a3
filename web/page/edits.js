// Changes to a drawn game. Each gives a new layout, and the library says whether that is a game.
import { cellName, stacksOf } from "../../src/solutions/trace/player/board.js";

/**
 * @typedef {import("./library.js").Layout} Layout
 * @typedef {import("../../src/solutions/trace/player/board.js").Cell} Cell
 */

/** The judge's numbers for right, down, left and up. */
const CLOCKWISE = [1, 4, 2, 3];

/** The index of the piece on top of a cell, or -1. @param {Layout} layout @param {Cell} cell */
export const topPiece = ({ places }, cell) => (stacksOf(places).get(cellName(cell))?.at(-1) ?? 0) - 1;

/** Puts the stacks on some cells in number order, as the judge's format has them.
 * @param {Layout} layout @param {Cell[]} cells @returns {Layout} */
function restacked({ colours, places }, ...cells) {
  const restack = places.map((place, index) => {
    const name = cellName(place.cell);
    const height = places.slice(0, index).filter(({ cell }) => cellName(cell) === name).length;
    return cells.map(cellName).includes(name) ? { ...place, height } : place;
  });
  return { colours, places: restack };
}

/** @param {Layout} layout @param {Cell} cell @param {number} colour @returns {Layout} */
export function painted({ colours, places }, [row, column], colour) {
  return { colours: colours.with(row - 1, colours[row - 1].with(column - 1, colour)), places };
}

/** @param {Layout} layout @param {Cell} cell @returns {Layout} */
export function withPieceAddedOrTurned(layout, cell) {
  const { colours, places } = layout;
  const index = topPiece(layout, cell);
  if (index < 0) return { colours, places: [...places, { cell, height: 0, direction: CLOCKWISE[0] }] };
  const direction = CLOCKWISE[(CLOCKWISE.indexOf(places[index].direction) + 1) % CLOCKWISE.length];
  return { colours, places: places.with(index, { ...places[index], direction }) };
}

/** @param {Layout} layout @param {number} index @param {Cell} cell */
export function withPieceMoved({ colours, places }, index, cell) {
  return restacked({ colours, places: places.with(index, { ...places[index], cell }) }, places[index].cell, cell);
}

/** @param {Layout} layout @param {Cell} cell @returns {Layout} */
export function withoutPiece(layout, cell) {
  const top = topPiece(layout, cell);
  return { colours: layout.colours, places: layout.places.filter((_, index) => index !== top) };
}

/** New cells are white. Pieces that fall off the board go.
 * @param {Layout} layout @param {number} size @returns {Layout} */
export function resized({ colours, places }, size) {
  const lines = [...Array(size).keys()];
  return {
    colours: lines.map((row) => lines.map((column) => colours[row]?.[column] ?? 0)),
    places: places.filter(({ cell }) => Math.max(...cell) <= size),
  };
}
