// Puts a drawn game into the text, in place of the game that was there, and leaves all else as it is.
//
// The reader takes games in many forms, and does not say where their numbers stand. So this file
// only proposes texts. One is used if the reader finds in it the drawn game, with the same other games
// and the same expected answers as before.
import { askNow, Refusal } from "./library.js";
import { areAlike, bareBoardText, entriesOf, textOfGame } from "./reading.js";

/**
 * @typedef {import("./library.js").Layout} Layout
 * @typedef {{start: number, end: number, separator: string}} Span Where a header, a row or a piece is written.
 */

/** A game's numbers are looked for within so many characters before its end. */
const SEARCHED_CHARACTERS = 1 << 16;
/** Stands for a game's code while its numbers are rewritten. */
const CODE_MARK = "\u{e000}";

/** No proposal left the rest of the text as it was. */
export class CannotRewrite extends Refusal {
  constructor() {
    super((say) => say.cannotRewrite);
  }
}

/** @param {Layout} layout */
const pieceNumbers = ({ places }) => places.map(({ cell, direction }) => [...cell, direction]);

/** Whether some text between two rows or pieces is only punctuation, and so holds no note. @param {string} gap */
const isPlain = (gap) => /^[\s,;|'"()[\]]*$/.test(gap.replace(/\n[ \t]*(\/\/|[#*>])/g, ""));

/** The end of the first line by which the text has given this game in this place.
 * @param {string} text @param {number} index @param {string} game */
function endOfGame(text, index, game) {
  const lineEnds = [...text.matchAll(/$/gm)].map((match) => match.index);
  let [low, high] = [0, lineEnds.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (askNow("pick", { index }, text.slice(0, lineEnds[middle])) === game) high = middle;
    else low = middle + 1;
  }
  return lineEnds[low];
}

/** The last place before `end` where these numbers are written on one line, evenly separated.
 * @param {string} text @param {number[]} numbers @param {number} end @returns {Span | undefined} */
function lastSpan(text, numbers, end) {
  const [first, ...others] = numbers.map((number) => `${number}(?:\\.0+(?:e\\+00)?)?`);
  const separated = others.map((number, index) => `${index === 0 ? "([^\\d\\n#/>]{0,12})" : "[ \\t]*\\1[ \\t]*"}${number}`);
  // The match is inside a lookahead, so that matches may overlap.
  const pattern = new RegExp(`(?<![\\d.])(?=${first}${separated.join("")}(?!\\d)(?<after>))`, "dg");
  const from = Math.max(0, end - SEARCHED_CHARACTERS);
  const match = [...text.slice(from, end).matchAll(pattern)].at(-1);
  const after = match?.indices?.groups?.after;
  return match && after && { start: from + match.index, end: from + after[0], separator: match[1] ?? " " };
}

/** Where some rows or pieces are written, in order and before `end`.
 * @param {string} text @param {number[][]} lists @param {number} end */
function lastSpans(text, lists, end) {
  /** @type {Span[]} */
  const spans = [];
  for (const numbers of lists.toReversed()) {
    const span = lastSpan(text, numbers, spans[0]?.start ?? end);
    if (!span) return undefined;
    spans.unshift(span);
  }
  return spans;
}

/** The indices of the old items that go, last first. If the others cannot all stay, the last ones go.
 * @param {number[][]} olds @param {number[][]} news */
function removedIndices(olds, news) {
  let kept = 0;
  const unmatched = [...olds.keys()].filter((index) => `${olds[index]}` !== `${news[kept]}` || !++kept);
  return (kept === news.length ? unmatched : [...olds.keys()].slice(news.length)).reverse();
}

/**
 * The text with new rows, or new pieces, in place of the old. The notes between them stay.
 * @param {string} text @param {Span[]} spans @param {number[][]} olds @param {number[][]} news
 * @param {boolean} addsBelowNote Whether added items go below a note on the last one's line, and not before it.
 */
function withItems(text, spans, olds, news, addsBelowNote) {
  const last = spans[spans.length - 1];
  const items = spans.map(({ start, end, separator }, index) => ({ written: text.slice(start, end), numbers: olds[index], separator }));
  // Gap i is the text before item i, and one more follows the last item.
  const gaps = [...spans, { start: text.length }].map(({ start }, index) => text.slice(spans[index - 1]?.end ?? 0, start));
  const margin = text.slice(text.lastIndexOf("\n", last.start) + 1, last.start);
  const joint = gaps.slice(1, -1).findLast(isPlain) ?? `\n${isPlain(`\n${margin}`) ? margin : ""}`;

  for (const index of removedIndices(olds, news)) {
    items.splice(index, 1);
    const spare = [index + 1, index].find((gap) => gap > 0 && gap < gaps.length - 1 && isPlain(gaps[gap]));
    if (spare === undefined) gaps.splice(index, 2, gaps[index] + gaps[index + 1]);
    else gaps.splice(spare, 1);
  }
  while (items.length < news.length) {
    const rest = gaps.pop() ?? "";
    const note = addsBelowNote && joint.startsWith("\n") ? rest.split("\n", 1)[0] : "";
    items.push({ written: "", numbers: [], separator: last.separator });
    gaps.push(note + joint, rest.slice(note.length));
  }
  const written = items.map((item, index) => (`${item.numbers}` === `${news[index]}` ? item.written : news[index].join(item.separator)));
  return gaps.map((gap, index) => gap + (written[index] ?? "")).join("");
}

/** Texts in which the numbers of a game that ends at `end` are those of another.
 * @param {string} text @param {number} end @param {Layout} from @param {Layout} to */
function* withNumbers(text, end, from, to) {
  const pieces = lastSpans(text, pieceNumbers(from), end);
  const rows = pieces && lastSpans(text, from.colours, pieces[0].start);
  if (!pieces || !rows) return;
  const [oldHeader, newHeader] = [from, to].map(({ colours, places }) => [[colours.length, places.length]]);
  const header = lastSpans(text, oldHeader, rows[0].start);
  for (const addsBelowNote of [true, false]) {
    // The later parts go first, so that the places of the earlier ones still hold.
    const withPieces = withItems(text, pieces, pieceNumbers(from), pieceNumbers(to), addsBelowNote);
    const withRows = withItems(withPieces, rows, from.colours, to.colours, addsBelowNote);
    // A game in JSON needs no header.
    yield withRows;
    if (header) yield withItems(withRows, header, oldHeader, newHeader, false);
  }
}

/** @param {string} text @param {number} index @param {{game: string, layout: Layout}} from @param {{game: string, layout: Layout}} to */
function* proposals(text, index, from, to) {
  const end = endOfGame(text, index, from.game);
  const code = text.lastIndexOf(from.game, end);
  if (code >= 0) yield text.slice(0, code) + to.game + text.slice(code + from.game.length);
  yield* withNumbers(text, end, from.layout, to.layout);
  if (!text.includes(from.game) || text.includes(CODE_MARK)) return;
  // A note may name the game beside it by its code, which must then change too.
  const marked = text.replaceAll(from.game, CODE_MARK);
  yield marked.replaceAll(CODE_MARK, to.game);
  for (const proposal of withNumbers(marked, endOfGame(marked, index, from.game), from.layout, to.layout)) {
    yield proposal.replaceAll(CODE_MARK, to.game);
  }
}

/** The text of a layout on its own. @param {Layout} layout */
export const textOfLayout = (layout) => (layout.places.length ? askNow("write", { layout }).text : bareBoardText(layout.colours));

/**
 * The text with a drawn layout in place of its picked game.
 * @param {import("./drafts.js").Draft} draft @param {import("./reading.js").Reading} reading @param {Layout} drawn
 * @throws {Refusal} If the layout is no game, or the text cannot be rewritten.
 */
export function rewritten({ text, name }, { entries, index, game, layout }, drawn) {
  if (!game || !layout || text.trim() === textOfGame(game).trim()) return textOfLayout(drawn);
  const written = askNow("write", { layout: drawn });
  const wanted = entries.with(index, { ...entries[index], game: written.game });
  for (const proposal of proposals(text, index, { game, layout }, { game: written.game, layout: drawn })) {
    if (areAlike(entriesOf(proposal, name), wanted)) return proposal;
  }
  throw new CannotRewrite();
}

/** The text with another game below it, or `undefined` if that would change what it holds already.
 * @param {import("./drafts.js").Draft} draft @param {import("./reading.js").Reading} reading @param {string} game */
export function withGameAdded({ text, name }, { entries, error }, game) {
  const longer = `${text.trimEnd()}\n\n${textOfGame(game)}`;
  try {
    return !error && areAlike(entriesOf(longer, name), [...entries, { game, expected: [null, null] }]) ? longer : undefined;
  } catch {
    // The longer text is past a limit.
    return undefined;
  }
}
