// What recording.rs gives. It knows no rules: each move says where it leaves which pieces.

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
    frames.push({ turn, places, move: null, closesTurn: true });
    for (const move of clip.moves.map((index) => moves[index])) {
      if (move.piece === 1) turn += 1n;
      places = places.map((place, index) => {
        const height = move.stack.indexOf(index + 1);
        const direction = index + 1 === move.piece ? move.direction : place.direction;
        return height < 0 ? place : { cell: move.to, height, direction };
      });
      frames.push({ turn, places, move, closesTurn: move.ends || move.piece === places.length });
    }
  }
  return frames;
}

/** The index of the frame after a piece's move, or after the whole turn; -1 if it is not recorded.
 * @param {Frame[]} frames @param {string} turn @param {string} [piece] */
export function frameAt(frames, turn, piece) {
  return frames.findIndex(
    (frame) => `${frame.turn}` === turn && (piece ? `${frame.move?.piece}` === piece : frame.closesTurn),
  );
}
