// Shows what the library found in a log: in words, on a board, and as tables of moves and of pieces.
import { ARROWS, cellName, drawBoard, moveOutline, outlineShape, pieceShape, placePieces } from "../../src/solutions/trace/player/board.js";
import { element, shape } from "../../src/solutions/trace/player/dom.js";
import { framesOf } from "../../src/solutions/trace/player/recording.js";
import { say } from "./language.js";
import { worded } from "./variants.js";
import { button, signed } from "./widgets.js";

/**
 * These are the types of src/solutions/trace/compare/log_finding.rs.
 * @typedef {import("./library.js").Variant} Variant
 * @typedef {{cell: [number, number], direction: {Known: number} | {Unknown: number} | null, height: number | null}} LoggedPiece
 * @typedef {{turn: number, piece: number}} MoveId
 * @typedef {{right: LoggedPiece, logged: LoggedPiece | null}} PiecePair
 * @typedef {{turn: number, wrong_move: MoveId | null, doubts: Variant[], after_piece: number | null, pieces: PiecePair[]}} WrongState
 * @typedef {{last_turn: number, next_turn: number, is_complete: boolean, may_play_on: boolean, answers: [printed: number, right: number] | null}} Agreement
 * @typedef {{Agrees?: Agreement, MissedEnd?: MoveId, Differs?: WrongState}} LogFinding
 * @typedef {{departures: Variant[], finding: LogFinding, omitsStays: boolean, oddLines: number[]}} Comparison
 *
 * @typedef {import("../../src/solutions/trace/player/player.js").Place} Place
 * @typedef {import("../../src/solutions/trace/player/recording.js").Frame} Frame
 */

/** @param {Comparison} comparison */
export const isAgreement = ({ finding }) => finding.Agrees !== undefined;

/** Whether a log with the right states also shows that the solution gets to the right answer. @param {Agreement} agreement */
const isAllRight = ({ answers, is_complete }) => (answers ? answers[0] === answers[1] : is_complete);

/** @param {PiecePair} pair */
const differs = ({ right, logged }) => JSON.stringify(right) !== JSON.stringify(logged);

/** Whether the first state of a log has most pieces on other cells, in a way that no wrong move explains.
 * @param {WrongState} difference */
function seemsOfOtherGame({ turn, wrong_move, pieces }) {
  const misplaced = pieces.filter(({ right, logged }) => `${right.cell}` !== `${logged?.cell}`);
  return turn <= 1 && !wrong_move && misplaced.length > pieces.length / 2;
}

/** The move, or else the turn, in which the solution goes wrong. @param {Comparison} comparison @returns {Place | undefined} */
export function wrongPlace({ finding: { MissedEnd, Differs } }) {
  const move = MissedEnd ?? Differs?.wrong_move;
  if (move) return { turn: `${move.turn}`, piece: `${move.piece}` };
  return Differs && Differs.turn > 0 && !seemsOfOtherGame(Differs) ? { turn: `${Differs.turn}` } : undefined;
}

/** The turn whose moves are worth showing, or 0 for none. @param {Comparison} comparison */
export function turnToShow(comparison) {
  const { Agrees } = comparison.finding;
  return Agrees && !isAllRight(Agrees) ? Agrees.next_turn : Number(wrongPlace(comparison)?.turn ?? 0);
}

/** The board before a move, with that move outlined. @param {number[][]} colours @param {Frame} before @param {Frame} [after] */
function boardBefore(colours, { places }, after) {
  const move = after?.move;
  const pieces = places.map((_, index) => pieceShape(index + 1, { class: index + 1 === move?.piece ? "piece culprit" : "piece" }));
  const [origin, target] = [outlineShape("origin"), outlineShape("target")];
  const svg = shape("svg", { class: "board wrong", "aria-hidden": "true" });
  placePieces(pieces, places);
  moveOutline(origin, move && `${move.from}` !== `${move.to}` ? move.from : undefined);
  moveOutline(target, move?.to);
  drawBoard(svg, colours, origin, target, ...pieces);
  return svg;
}

/** @param {string} caption @param {string[]} headings @param {{isMarked: boolean, cells: string[]}[]} rows */
function smallTable(caption, headings, rows) {
  const lines = rows.map(({ isMarked, cells: [first, ...others] }) =>
    element("tr", isMarked ? { class: "marked" } : {}, element("th", { scope: "row" }, first, isMarked ? " ✕" : ""), ...others.map((cell) => element("td", {}, cell))));
  return element("table", {},
    element("caption", {}, caption),
    element("thead", {}, element("tr", {}, ...headings.map((heading) => element("th", {}, heading)))),
    element("tbody", {}, ...lines));
}

/** One turn as it should go: its board, its moves, and the rules of the wrong one.
 * @param {import("./library.js").Recording} recording @param {number} [piece] The piece whose move is wrong. */
function describeTurn(recording, piece) {
  const [frames, { findings: words, player }] = [framesOf(recording), say];
  const turn = Number(frames[1].turn);
  const rows = frames.flatMap(({ move }) => {
    if (!move) return [];
    const path = `${cellName(move.from)} ${`${move.from}` === `${move.to}` ? player.stays : `→ ${cellName(move.to)}`}`;
    return { isMarked: move.piece === piece, cells: [`${move.piece}`, path, [player.rule(move), player.details(move)].filter(Boolean).join(": ")] };
  });
  const wrong = piece ? frames[piece] : undefined;
  return element("div", { class: "turn" },
    element("figure", {}, element("figcaption", {}, words.before(turn, piece)), boardBefore(recording.colours, frames[(piece ?? 1) - 1], wrong)),
    element("div", {},
      smallTable(words.shouldGo(turn), words.moveHeadings, rows),
      ...(wrong?.move ? rulesOf(wrong.move) : []).map((rule) => element("p", { class: "rule" }, words.rules[rule]))));
}

/** The rules that a move follows. @param {import("../../src/solutions/trace/player/recording.js").Move} move */
function rulesOf({ rule, from, to, onRed, ends }) {
  const applies = { skips: rule === "skipped", turns: rule === "bounce" || rule === "blocked", stays: rule === "blocked", moves: `${from}` !== `${to}`, reverses: onRed, ends };
  return /** @type {(keyof typeof applies)[]} */ (Object.keys(applies)).filter((name) => applies[name]);
}

/** @param {LoggedPiece | null} piece */
function describePiece(piece) {
  if (!piece) return say.findings.noSuchPiece;
  const { cell, direction, height } = piece;
  const facing = direction && ("Known" in direction ? ARROWS[direction.Known - 1] : say.findings.direction(direction.Unknown));
  return [cellName(cell), facing, height === null ? "" : say.findings.height(height)].filter(Boolean).join(" ");
}

/** @param {WrongState} difference */
function describeStates({ turn, after_piece, pieces }) {
  const rows = pieces.map((pair, index) => ({ isMarked: differs(pair), cells: [`${index + 1}`, describePiece(pair.right), describePiece(pair.logged)] }));
  return smallTable(say.findings.after(turn, after_piece), say.findings.stateHeadings, rows);
}

/** The main line of the findings, and its tone. @param {LogFinding} finding @returns {["good" | "bad" | "doubt", string]} */
function headlineOf({ Agrees, MissedEnd, Differs }) {
  const words = say.findings;
  if (Agrees) {
    const { last_turn, next_turn, may_play_on, answers } = Agrees;
    if (isAllRight(Agrees)) return ["good", words.agrees(last_turn, answers !== null)];
    return answers ? ["bad", words.wrongAnswer(last_turn, ...answers, next_turn, may_play_on)] : ["doubt", words.stopsEarly(last_turn, next_turn)];
  }
  if (MissedEnd) return ["bad", words.missedEnd(MissedEnd.turn, MissedEnd.piece)];
  if (!Differs) throw new Error("the library gave a finding of an unknown kind");
  if (seemsOfOtherGame(Differs)) return ["doubt", words.seemsOfOtherGame];
  return ["bad", Differs.wrong_move ? words.wrongMove(Differs.wrong_move.turn, Differs.wrong_move.piece) : words.wrongTurn(Differs.turn)];
}

/** @param {Comparison} comparison @param {import("./library.js").Recording | undefined} recording Of the turn to show.
 * @param {(place: Place) => void} onShow */
export function describeFindings(comparison, recording, onShow) {
  const [{ departures, finding, omitsStays, oddLines }, words] = [comparison, say.findings];
  const [tone, headline] = headlineOf(finding);
  const place = wrongPlace(comparison) ?? (recording && { turn: `${turnToShow(comparison)}`, piece: "1" });
  const isOfThisGame = !finding.Differs || !seemsOfOtherGame(finding.Differs);
  const doubts = isOfThisGame ? (finding.Differs?.doubts ?? []) : [];
  const numbering = isOfThisGame ? departures.map((departure) => element("li", {}, worded(words.Departure, departure))) : [];
  return [
    signed(tone, element("b", {}, headline), " ", place ? button(words.showInReplay, () => onShow(place)) : ""),
    ...doubts.map((doubt) => element("p", { class: "soft" }, worded(words.Doubt, doubt))),
    numbering.length ? signed("doubt", words.renumbered, element("ul", {}, ...numbering)) : "",
    omitsStays ? signed("doubt", words.omitsStays) : "",
    oddLines.length ? signed("doubt", words.oddLines(oddLines)) : "",
    recording ? describeTurn(recording, Number(wrongPlace(comparison)?.piece) || undefined) : "",
    finding.Differs ? describeStates(finding.Differs) : "",
  ];
}
