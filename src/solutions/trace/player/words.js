// What the player says, in English. The sentences about moves and milestones come with the recording.

/** @typedef {import("./recording.js").Cycle} Cycle @typedef {import("./recording.js").Move} Move */

/** A whole number with thousands separators. @param {string | number | bigint} number */
export const grouped = (number) => BigInt(number).toLocaleString("en");

/** @param {string | number | bigint} count @param {string} noun */
export const counted = (count, noun) => `${grouped(count)} ${noun}${`${count}` === "1" ? "" : "s"}`;

/** @param {number} index */
export const groupLetter = (index) => "ABCDEFGHIJ"[index];

/** The different periods of the groups, least first. @param {Cycle} cycle */
export function periodsOf({ groups }) {
  return [...new Set(groups.map(({ period }) => period))].sort((a, b) => a - b).map(grouped);
}

export const PLAYER_ENGLISH = {
  play: "Play",
  pause: "Pause",
  start: "Start",
  firstMover: "Piece 1 moves first.",
  goesOn: "The recording goes on from here.",
  stays: "stays",
  notATurn: "A turn is a whole number below 10¹⁹.",
  /** @param {bigint} turn */
  seeking: (turn) => `Playing up to turn ${grouped(turn)}…`,
  /** @param {bigint} end @param {bigint} turn */
  afterEnd: (end, turn) => `The game ends on turn ${grouped(end)}, so it has no turn ${grouped(turn)}.`,
  /** @param {bigint} turn */
  afterTurn: (turn) => `After turn ${grouped(turn)}`,
  /** @param {bigint} turn @param {number} piece */
  clock: (turn, piece) => `Turn ${grouped(turn)}, piece ${piece}`,
  /** @param {Move} move @returns {string} */
  rule: (move) => move.rule,
  /** @param {Move} move */
  details: (move) => move.details,
  /** @type {(english: string, turn: bigint, cycle: Cycle) => string} */
  milestone: (english) => english,
  /** @param {number} count */
  turns: (count) => counted(count, "turn"),
  /** @param {string} letter */
  wayRound: (letter) => `Group ${letter}'s way round`,
  /** @param {Cycle} cycle */
  tail: ({ tail }) =>
    tail === "0"
      ? "There is none: the start itself comes again."
      : `The game takes ${counted(tail, "turn")} to reach its cycle. No state before that ever comes again, and every later one does.`,
  /** @param {Cycle} cycle */
  tracks: ({ groups, facts }) =>
    [
      "In the cycle, each group of pieces starts on its dashed rings and goes round its coloured track.",
      ...(groups.length > 1 ? ["No two groups ever meet."] : []),
      ...facts,
    ].join(" "),
  /** @param {Cycle} cycle */
  period(cycle) {
    const [period, periods] = [counted(cycle.period, "turn"), new Intl.ListFormat("en-GB").format(periodsOf(cycle))];
    return cycle.groups.length === 1
      ? `The pieces keep meeting each other, so they are one group, which is back as it was every ${period}.`
      : `A bar fills as its group goes round. All are back together every ${period}, the least number that is a multiple of ${periods}.`;
  },
};

/** @typedef {typeof PLAYER_ENGLISH} PlayerWords */
