// The games that the page offers to someone whose solution is wrong, and what each known misreading
// prints for them. pick-trials.mjs finds such games.

/** @typedef {ReturnType<typeof import("./page/connection.js").connect>} RunRequest */

/** The easiest to follow come first. The last two end on turns 1000 and 1001. */
const GAMES = {
  17780: [
    "n4k6-e9d90i60-12l34l43d14r22u21u",
    "n4k6-50d0a9g0-41u13u24l14u34d23u",
    "n8k4-2135136063i6ga91d0390100-15r27d61l31d",
    "n8k4-3090f64j3a0c1300cc100c60-14l38r87u12l",
  ],
  17837: [
    "n4k6-l0d0l0b0-32l33l44d34u41d24l",
    "n4k6-fid04040-42d31r33d43r14u23u",
    "n4k6-399i0009-43u14u32l23l24d42u",
    "n5k4-300f163919-52l42d53l12l",
    "n5k4-0303163009-42u15r22l35l",
  ],
};

/** The right answers for some games, and those of each form of each misreading.
 * @param {RunRequest} runRequest @param {string[]} games @param {number} rules @returns {import("./page/trials.js").TrialSet} */
export function trialSet(runRequest, games, rules) {
  const answers = games.map((game) => Number(runRequest({ explain: { game, rules } }).reply.outcome.answer));
  /** @type {{name: string, mistake: string, answers: number[]}[][]} */
  const misread = games.map((game) => runRequest({ misread: { game, rules } }).reply);
  const misreadings = misread[0].map(({ name, mistake, answers }, index) => ({
    name,
    mistake,
    forms: answers.map((_, form) => misread.map((forGame) => forGame[index].answers[form])),
  }));
  return { games, answers, misreadings };
}

/** What the games fail to do: each misreading that they miss, and each pair that they cannot tell apart.
 * @param {import("./page/trials.js").TrialSet} set */
export function shortcomings({ answers, misreadings }) {
  const forms = misreadings.flatMap(({ name, forms }) => forms.map((printed) => ({ name, printed: `${printed}` })));
  const missed = forms.filter(({ printed }) => printed === `${answers}`).map(({ name }) => `miss ${name}`);
  const confused = forms.flatMap((one, index) =>
    forms.slice(0, index).filter((other) => other.name !== one.name && other.printed === one.printed).map((other) => `take ${one.name} for ${other.name}`),
  );
  return [...missed, ...confused];
}

/** The page says that its games catch every misreading, so it is not built unless they do. @param {RunRequest} runRequest */
export function trialSets(runRequest) {
  return Object.fromEntries(Object.entries(GAMES).map(([rules, games]) => {
    const set = trialSet(runRequest, games, Number(rules));
    const faults = shortcomings(set);
    if (faults.length > 0) throw new Error(`under ${rules} the games in trials.mjs ${faults.join(", ")}; pick others with pick-trials.mjs`);
    return [rules, set];
  }));
}
