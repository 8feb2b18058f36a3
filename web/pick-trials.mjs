// Finds games for trials.mjs, which is needed when a misreading is added:
//   stackloop gen --size 4 --pieces 5..6 --red 0.35 --blue 0.2 --count 30000 --seed 1 --codes |
//     node pick-trials.mjs LIBRARY.wasm RULES GAME...
// It prints a few short games of the input that, with the given ones, tell all misreadings apart.
import { readFileSync } from "node:fs";

import { connect } from "./page/connection.js";
import { shortcomings, trialSet } from "./trials.mjs";

/** A game that ends in turn 1 has no state to log, and a long one is hard to follow. */
const [FEWEST_TURNS, MOST_TURNS] = [3, 20];
const MOST_CANDIDATES = 1500;

const [library, rulesName, ...given] = process.argv.slice(2);
const [runRequest, rules] = [connect(new WebAssembly.Module(readFileSync(library))), Number(rulesName)];

/** @typedef {import("./page/trials.js").TrialSet} TrialSet */

/** @param {TrialSet} one @param {TrialSet} other @returns {TrialSet} */
const joined = (one, other) => ({
  games: [...one.games, ...other.games],
  answers: [...one.answers, ...other.answers],
  misreadings: one.misreadings.map((misreading, index) => ({
    ...misreading,
    forms: misreading.forms.map((printed, form) => [...printed, ...other.misreadings[index].forms[form]]),
  })),
});

const codes = readFileSync(0, "utf8").trim().split("\n");
/** @type {{endTurn?: string}[][]} */
const outcomes = runRequest({ tabulate: { name: "" } }, codes.join("\n")).reply.rows;
const endTurns = outcomes.map((both) => Number(both[rules === 17780 ? 0 : 1].endTurn));
const short = codes.filter((_, index) => endTurns[index] >= FEWEST_TURNS && endTurns[index] <= MOST_TURNS);
const candidates = short.slice(0, MOST_CANDIDATES).map((game) => trialSet(runRequest, [game], rules));

// The given games are long, so the short ones must catch all that they can without them.
const long = trialSet(runRequest, given, rules);
/** @param {TrialSet} set */
const cost = (set) => shortcomings(joined(set, long)).length + 4 * shortcomings(set).filter((fault) => fault.startsWith("miss")).length;
/** @type {TrialSet | undefined} */
let picked;
for (;;) {
  const sets = candidates.map((candidate) => (picked ? joined(picked, candidate) : candidate));
  const [best] = sets.map((set) => ({ set, cost: cost(set) })).sort((one, other) => one.cost - other.cost);
  if (picked && best.cost >= cost(picked)) break;
  picked = best.set;
}
const all = joined(picked, long);
console.log(all.games.map((game, index) => `${game} ${all.answers[index]}`).join("\n"), shortcomings(all));
