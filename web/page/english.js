// What the page's scripts say, in English. The words of verdicts and of errors come from the library.
import { ARROWS } from "../../src/solutions/trace/player/board.js";
import { counted, grouped, PLAYER_ENGLISH } from "../../src/solutions/trace/player/words.js";

/**
 * @typedef {import("./library.js").Answer} Answer
 * @typedef {import("./library.js").Turns} Turns
 * @typedef {import("./library.js").Rules} Rules
 */

/** What is said about a log. */
const FINDINGS_ENGLISH = {
  /** @param {number} last @param {boolean} hasAnswer */
  agrees: (last, hasAnswer) => `The log agrees with the game as far as turn ${grouped(last)}${hasAnswer ? ", and has the right answer" : ""}.`,
  /** @param {number} last @param {number} printed @param {number} right @param {number} next @param {boolean} mayBeLater */
  wrongAnswer: (last, printed, right, next, mayBeLater) =>
    `The log has the right states as far as turn ${grouped(last)}, but the answer is ${right}, not ${printed}. ` +
    `The mistake is in turn ${grouped(next)}${mayBeLater ? " or later" : ""}, or in how your solution sees the end or counts turns.`,
  /** @param {number} last @param {number} next */
  stopsEarly: (last, next) =>
    `The log is right as far as turn ${grouped(last)}, but the game goes on. If your solution stopped there, ` +
    `its mistake is in turn ${grouped(next)}, or in how it sees the end or counts turns.`,
  /** @param {number} turn @param {number} piece */
  missedEnd: (turn, piece) => `The move of piece ${piece} ends the game in turn ${grouped(turn)}, but your solution goes on.`,
  /** @param {number} turn @param {number} piece */
  wrongMove: (turn, piece) => `The first wrong move is that of piece ${piece} in turn ${grouped(turn)}.`,
  /** @param {number} turn */
  wrongTurn: (turn) => (turn ? `The first wrong turn is ${grouped(turn)}.` : "The log is wrong before any move, so look at how your solution reads its input."),
  seemsOfOtherGame:
    "This seems to be the log of another game: most pieces are on other cells from its first line on. " +
    "If you did run this game, look at how your solution reads its input.",
  showInReplay: "Show it in the replay",
  omitsStays: "The log seems to have no line for a piece that stays where it is. To check those moves too, log the state after every move.",
  renumbered: "The log is not numbered as the input is. It is read as follows, and all below is counted as in the input.",
  /** @type {import("./variants.js").Wording} */
  Departure: {
    TurnsFromZero: "Turns count from 0.",
    Early: "Each state has the number of the turn or move that follows it.",
    CellsFromZero: "Rows and columns count from 0.",
    ColumnFirst: "The column comes before the row.",
    HeightsFromOne: "Heights count from 1.",
    DirectionsFromZero: "Directions count from 0.",
    Directions: (/** @type {number[][]} */ known) => `Directions have other numbers: ${known.map(([number, way]) => `${number} is ${ARROWS[way - 1]}`).join(", ")}.`,
  },
  /** @type {import("./variants.js").Wording} */
  Doubt: {
    PieceCount: ({ listed, count }) => `The log lists ${counted(listed, "piece")} of ${count} there.`,
    Gap: ({ turn }) => `The log lacks turn ${grouped(turn)}, so the mistake may be that early.`,
    Missing: ({ directions, heights }) =>
      `The log has no ${[directions && "directions", heights && "heights"].filter(Boolean).join(" or ")}, which may have gone wrong earlier.`,
    NoMoveNamed: "No move is named, since the log does not single one out.",
    LogEachMove: "To see which it is, log the state after every move.",
  },
  /** @param {number[]} lines */
  oddLines: (lines) => `Passed over ${counted(lines.length, "state line")} with too few or too many numbers, the first on line ${lines[0]}.`,
  /** @param {number} turn @param {number} [piece] */
  before: (turn, piece) => (piece ? `Before piece ${piece} moves` : `Before turn ${grouped(turn)}`),
  /** @param {number} turn */
  shouldGo: (turn) => `Turn ${grouped(turn)} should go`,
  moveHeadings: ["Piece", "Move", "Rule"],
  /** @param {number} turn @param {number | null} piece */
  after: (turn, piece) => (piece ? `After the move of piece ${piece} in turn ${grouped(turn)}` : turn ? `After turn ${grouped(turn)}` : "At the start"),
  stateHeadings: ["Piece", "Should be", "Your log"],
  noSuchPiece: "no such piece",
  /** @param {number} number */
  direction: (number) => `direction ${number}`,
  /** @param {number} height */
  height: (height) => `height ${height}`,
  rules: {
    skips: "Under 17780 a piece that lies on another does not move or turn.",
    turns: "Facing blue or the edge, the mover alone reverses, and keeps its new direction.",
    stays: "If that way is blue or the edge too, nothing moves.",
    moves: "The mover goes one cell with all above it, and they land on top of what is there.",
    reverses: "On red, the order of the pieces that moved, and of no others, is reversed.",
    ends: "The game ends the moment a stack holds four or more, even in the middle of a turn.",
  },
};

export const ENGLISH = {
  player: PLAYER_ENGLISH,
  findings: FINDINGS_ENGLISH,
  otherLanguage: "한국어",
  /** @param {import("./library.js").Message} message */
  message: ({ english }) => english,
  /** @param {string} cause */
  failed: (cause) => `The page has failed, which is a bug: ${cause}`,
  close: "Close",
  undo: "Undo",
  replaced: "Your text has been replaced.",

  /** @param {Answer} answer */
  headline: ({ explanation }) => explanation.headline,
  /** @param {Answer} answer */
  reasons: ({ explanation }) => explanation.reasons,
  /** @param {Turns} turns @returns {string} */
  briefly({ endTurn, period }) {
    if (endTurn) return `Ends on turn ${grouped(endTurn)}`;
    return period ? `Loops every ${counted(period, "turn")}` : "Undecided";
  },
  /** @param {string} expected @param {import("./answers.js").Agreement} agreement @param {Rules} rules @param {Rules} other */
  expected: (expected, agreement, rules, other) =>
    `The text expects ${expected}, which is ${{ right: `right under ${rules}`, wrong: "wrong", otherRules: `right under ${other}, but not under ${rules}` }[agreement]}.`,
  /** @param {Rules} rules */
  under: (rules) => `under ${rules}`,
  /** @param {Rules} rules */
  switchTo: (rules) => `Switch to ${rules}`,
  /** @param {number} number @param {number} count */
  gameOf: (number, count) => `Game ${grouped(number)} of ${grouped(count)}`,
  copy: "Copy",
  copied: "Copied",
  copyByHand: "This browser does not let the page copy. Select this, and copy it:",
  noLink: "A link needs a game that can be read.",

  noGame: "Paste a game, drop a file, or start from an empty board.",
  noPieces: "Click a cell of the board to add the first piece.",
  brokenGame: "There is no answer, since this game cannot be read.",
  /** @param {number} bytes */
  tooLong: (bytes) => `The page takes at most ${grouped(bytes)} bytes of text. The stackloop command takes any size.`,
  /** @param {number} games */
  tooManyGames: (games) => `The page takes at most ${counted(games, "game")}. The stackloop command takes any number.`,
  /** @param {number} files */
  tooManyFiles: (files) => `The page takes at most ${counted(files, "file")} at once. The stackloop command reads whole folders.`,
  cannotJoin: "These files cannot be joined into one text without changing what they say. Open them one at a time.",
  unreadableFile: "This cannot be read as a file. If it is a folder, drop the files that are in it.",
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
  /** @param {number} count */
  fellOff: (count) => `${counted(count, "piece")} fell off the board. Make it larger again, or undo, to bring ${count === 1 ? "it" : "them"} back.`,
  cannotRewrite: "This game is written in a form that drawing cannot change without harm to the rest of the text.",
  drawAlone: "Draw on this game alone",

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
  /** @param {Rules} rules */
  rightUnder: (rules) => `right under ${rules}`,
  /** @param {number} count @param {Rules} rules */
  rightOtherwise: (count, rules) => `Of those, ${grouped(count)} ${count === 1 ? "is" : "are"} right under ${rules}.`,

  /** @param {bigint} turn */
  startFrom: (turn) => (turn === 0n ? "Take a later state as the start" : `Take the state after turn ${grouped(turn)} as the start`),

  /** @param {number} number */
  trial: (number) => `Game ${number}`,
  /** @param {number} size @param {number} pieces */
  gameSize: (size, pieces) => `${size}×${size}, ${counted(pieces, "piece")}`,
  itPrinted: "It printed",
  /** @param {number} number */
  printedFor: (number) => `What your solution printed for game ${number}`,
  notANumber: "The judge takes one whole number, and nothing else.",
  /** @param {number} answer */
  shouldPrint: (answer) => `should be ${answer}`,
  /** @param {import("./trials.js").Misreading} misreading */
  likelyMistake: ({ mistake }) => `All your answers fit one known mistake, which is likely yours: ${mistake.replaceAll("`", "")}.`,
  noMistakeNamed: "Your answers do not single out a known mistake.",
  enterTheRest: "Enter the other answers too. Together they may name the mistake.",
  /** @param {number} number @param {boolean} isShown */
  failedTrial: (number, isShown) => `Your solution fails game ${number}${isShown ? ", which is now on the board" : ""}. Its log will show where.`,
  findWrongMove: "Find the wrong move",
  /** @param {number} count */
  allRight: (count) => `All are right, so your solution has none of the ${count} known misreadings.`,
  notTested:
    "These games do not test the largest boards, ten pieces, time and memory limits, or mistakes that are not on the list. " +
    "The stress command runs your solution on many more games, and shrinks one that it fails:",

  /** @param {string} size */
  runOn: (size) => `Run your solution on the game that is on the board above (${size}).`,
  copyGame: "Copy the game",
  noGameToRun: "First give the page the game that your solution gets wrong.",
  endsInFirstTurn: "This game ends in turn 1, so it has no state after a turn to log. Log after each move instead, with 1 as the turn.",
  oneLog: "A log is of one run, so drop one file at a time.",
  logNeedsGame: "A log needs a game to be compared with.",
  logFitsOtherGame: "This seems to be the log of another game: it agrees throughout with one that is on this page.",
  logHasOtherCount: "It may be the log of another game, with another number of pieces.",
  openThatGame: "Open that game",
  /** @param {Rules} fitting @param {Rules} rules */
  logFitsOtherRules: (fitting, rules) =>
    `The whole log is right under ${fitting}. If you are solving ${rules}, your solution follows the other problem's rules.`,

  /** @param {import("./library.js").Verification} verification */
  valid: ({ claim }) => `Valid: ${claim}.`,
  refused: "Refused:",
  /** @param {string} name @param {number} [line] */
  place: (name, line) => (line ? `${name}, line ${grouped(line)}:` : `${name}:`),
  openGame: "Open its game",
  /** @param {number} done */
  checked: (done) => `Checked ${counted(done, "certificate")}…`,
  /** @param {number} count */
  tooManyCertificates: (count) => `The page takes at most ${counted(count, "certificate")}. The stackloop command takes any number.`,
};

/** @typedef {typeof ENGLISH} Words */
