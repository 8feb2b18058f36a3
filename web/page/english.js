// What the page's scripts say, in English. A verdict's own words come from the library.
import { counted, grouped, PLAYER_ENGLISH } from "../../src/solutions/trace/player/words.js";

/**
 * @typedef {import("./library.js").Answer} Answer
 * @typedef {import("./library.js").Fate} Fate
 * @typedef {import("./library.js").Rules} Rules
 */

export const ENGLISH = {
  player: PLAYER_ENGLISH,
  otherLanguage: "한국어",

  /** @param {Answer} answer */
  headline: ({ explanation }) => explanation.headline,
  /** @param {Answer} answer */
  reasons: ({ explanation }) => explanation.reasons,
  /** @param {Fate} fate @returns {string} */
  briefly({ endTurn, period }) {
    if (endTurn) return `Ends on turn ${grouped(endTurn)}`;
    return period ? `Loops every ${counted(period, "turn")}` : "Undecided";
  },
  /** @param {string} expected @param {boolean} agrees */
  expected: (expected, agrees) => `The text expects ${expected}, which is ${agrees ? "right" : "wrong"}.`,
  /** @param {Rules} rules */
  under: (rules) => `under ${rules}`,
  /** @param {Rules} rules */
  switchTo: (rules) => `Switch to ${rules}`,
  /** @param {number} number @param {number} count */
  gameOf: (number, count) => `Game ${grouped(number)} of ${grouped(count)}`,
  copied: "Copied ✓",
  copyAddress: "Copy the address from the browser's bar",

  noGame: "Paste a game, drop a file, or draw on the board.",
  brokenGame: "There is no answer, since this game cannot be read.",
  /** @param {number} bytes */
  tooLong: (bytes) => `The page takes at most ${grouped(bytes)} bytes of text. The stackloop command takes any size.`,
  /** @param {number} games */
  tooManyGames: (games) => `The page takes at most ${counted(games, "game")}. The stackloop command takes any number.`,
  oneFile: "Drop one file at a time. The stackloop command reads whole folders.",
  /** @param {number} line */
  goToLine: (line) => `Go to line ${grouped(line)}`,
  /** @param {number} count */
  moreProblems: (count) => `And ${grouped(count)} more.`,
  working: "Working…",
  /** @param {number} done @param {number} count */
  decided: (done, count) => `Decided ${grouped(done)} of ${counted(count, "game")}…`,

  /** @param {string} cell @param {number} colour @param {string[]} pieces */
  cell: (cell, colour, pieces) => `${cell} ${["white", "red", "blue"][colour]}${pieces.length ? `, with ${pieces.join(" ")}` : ""}`,
  toolHints: {
    piece: "Click a cell to add a piece. Click a piece to turn it, or drag it.",
    paint: "Click or drag to paint cells.",
    remove: "Click a piece to remove it.",
  },

  /** @param {{games: number, broken: number, expected: number, wrong: number}} counts @param {Rules} rules */
  summary: ({ games, broken, expected, wrong }, rules) =>
    `${counted(games, "game")}${broken ? `, of which ${grouped(broken)} cannot be read` : ""}. ` +
    (expected
      ? `Of ${counted(expected, "expected answer")}, ${grouped(wrong)} ${wrong === 1 ? "is" : "are"} wrong under ${rules}.`
      : "The text gives no expected answers."),
  /** @param {number} first @param {number} last @param {number} count */
  rowRange: (first, last, count) => `${grouped(first)} to ${grouped(last)} of ${grouped(count)}`,
  right: "right",
  wrong: "wrong",

  /** @param {bigint} turn */
  startFrom: (turn) => (turn === 0n ? "Take a later state as the start" : `Take the state after turn ${grouped(turn)} as the start`),
  notATurn: "A turn is a whole number below 10¹⁹.",

  /** @param {number} turn */
  wrongTurn: (turn) => `The first wrong turn is ${grouped(turn)}.`,
  showInReplay: "Show it in the replay",
  logAgrees: "The log's states are right, as far as they go.",
  logIsRenumbered: "The log's states are right, but it counts otherwise than the input does.",
  /** @param {number[]} lines */
  oddLines: (lines) => `Passed over ${counted(lines.length, "state line")} with too few or too many numbers, the first on line ${lines[0]}.`,
  logNeedsGame: "A log needs a game to be compared with.",

  /** @param {import("./library.js").Verification} verification */
  valid: ({ claim }) => `Valid: ${claim}.`,
  refused: "Refused:",
  /** @param {number} line */
  line: (line) => `Line ${grouped(line)}`,
  openGame: "Open its game",
  /** @param {number} done */
  checked: (done) => `Checked ${counted(done, "certificate")}…`,
  /** @param {number} count */
  tooManyCertificates: (count) => `The page takes at most ${counted(count, "certificate")}. The stackloop command takes any number.`,
};

/** @typedef {typeof ENGLISH} Words */
