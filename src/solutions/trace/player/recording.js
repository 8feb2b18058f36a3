// Unpacks the recording that recording.rs makes into frames. The player knows no rules, so each
// recorded move says where it leaves which pieces.

/**
 * @typedef {import("./board.js").Cell} Cell
 * @typedef {import("./board.js").Placement} Placement
 * @typedef {{piece: number, from: Cell, to: Cell, direction: number, carried: number[], stack: number[],
 *   rule: "white" | "red" | "bounce" | "blocked" | "skipped", onRed: boolean, details: string, ends: boolean}} Move
 * @typedef {{after: string, last: string, places: Placement[], moves: number[]}} Clip
 * @typedef {{pieces: number[], period: number, track: [Cell, Cell][], homes: Cell[], isPrivate: boolean}} Route
 * @typedef {{tail: string, period: string, provedAt: string, groups: Route[], sharedCells: Cell[],
 *   tallestStack: number, facts: string[]}} Cycle
 * @typedef {{colours: number[][], moves: Move[], clips: Clip[], milestones: [turn: string, words: string][],
 *   cycle: Cycle | null}} Recording
 *
 * @typedef {object} Frame What is shown after a move, or at the start of a clip.
 * @property {bigint} moment The number of moves since the start of the game, skipped ones too.
 * @property {bigint} turn
 * @property {Placement[]} places
 * @property {Move | null} move
 * @property {boolean} closesTurn
 */

/** @param {Recording} recording */
export function framesOf({ clips, moves }) {
  /** @type {Frame[]} */
  const frames = [];
  for (const clip of clips) {
    let { places } = clip;
    let turn = BigInt(clip.after);
    let moment = turn * BigInt(places.length);
    frames.push({ moment, turn, places, move: null, closesTurn: true });
    for (const move of clip.moves.map((index) => moves[index])) {
      if (move.piece === 1) turn += 1n;
      places = places.map((place, index) => {
        const height = move.stack.indexOf(index + 1);
        const direction = index + 1 === move.piece ? move.direction : place.direction;
        return height < 0 ? place : { cell: move.to, height, direction };
      });
      frames.push({ moment: ++moment, turn, places, move, closesTurn: move.ends || move.piece === places.length });
    }
  }
  return frames;
}

/** The moment after a piece's move in a turn, or else after the whole turn.
 * @param {string | number | bigint} turn @param {number} pieceCount */
export function momentAfter(turn, pieceCount, piece = pieceCount) {
  const moment = (BigInt(turn) - 1n) * BigInt(pieceCount) + BigInt(piece);
  return moment < 0n ? 0n : moment;
}
