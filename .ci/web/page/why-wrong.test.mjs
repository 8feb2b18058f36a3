// From "wrong answer" to the wrong move, with a real solution that is given real mistakes.
import assert from "node:assert/strict";
import { test } from "node:test";

import { LATE_END, onPage, runSolution, save, stackloop } from "./support.mjs";

/** @typedef {import("./tab.mjs").Tab} Tab @typedef {[string | RegExp, string]} Change */

/** @type {Change} */
const IGNORES_RED = ["moving.reverse()", "pass"];
/** @type {Change} */
const ONLY_BOTTOM_MOVES = [/( +)if colour\[r\[i\] \+/, "$1if stacks[r[i]][c[i]][0] != i: continue\n$&"];

/** Copies each game, runs the solution on it, and enters what it printed. @param {Tab} tab @param {Change[]} changes */
async function tryGames(tab, ...changes) {
  const { length } = await tab.all("#trial-games li");
  for (let number = 1; number <= length; number++) {
    const row = `#trial-games li:nth-child(${number})`;
    await tab.enter((await runSolution(tab, await tab.copied(`${row} button`), ...changes)).answer, `${row} input`);
  }
  return tab.text("#diagnosis");
}

test("the games are legal, and the command's audit agrees that they catch every misreading", () =>
  onPage(async (tab) => {
    for (const rules of [17780, 17837]) {
      await tab.click(`#solving [data-rules="${rules}"]`);
      const games = await tab.all("#trial-games pre");
      for (const game of games) assert.equal(stackloop("validate", game).status, 0);
      assert.ok(!stackloop(`solve --rules ${rules}`, games.join("\n")).stdout.split("\n").includes("1"));
      assert.equal(stackloop(`suite --rules ${rules} --audit ${save("trials.txt", games.join("\n"))}`).status, 0);
    }
  }));

test("a mistake is named only when all answers fit it", () =>
  onPage(async (tab) => {
    await tab.enter("77", "#trial-games input");
    assert.match(await tab.text("#diagnosis"), /Enter the other answers too/);
    assert.match(await tryGames(tab), /All are right.*do not test.*stackloop stress --rules 17837/);
    for (const [change, words] of /** @type {[Change, RegExp][]} */ ([
      [IGNORES_RED, /likely yours: red is ignored\./],
      [ONLY_BOTTOM_MOVES, /likely yours: the other problem's rules/],
      [["turn < 1000", "turn < 999"], /likely yours: .* ends on turn 1000 gets -1/],
      [["== 1:", "== 1 and len(moving) == 2:"], /do not single out a known mistake/],
    ])) {
      assert.match(await tryGames(tab, change), words);
    }
    await tab.click('#solving [data-rules="17780"]');
    assert.match(await tryGames(tab, ONLY_BOTTOM_MOVES), /All are right/);
    await tab.enter("5 turns", "#trial-games input");
    assert.match(await tab.text("#trial-games li:first-child"), /one whole number/);
  }));

test("a wrong answer loads its game below the user's text, and its log leads to the wrong move", () =>
  onPage(async (tab) => {
    await tab.enter(`My own game\n${LATE_END}\n`);
    await tryGames(tab, IGNORES_RED);
    const game = await tab.copied("#log-game button");
    assert.equal(await tab.value(), `My own game\n${LATE_END}\n\n${game}`);
    await tab.click("#diagnosis button");
    assert.equal(await tab.evaluate(() => document.activeElement?.id), "log");

    const { log } = await runSolution(tab, game, IGNORES_RED);
    await tab.drop({ "log.txt": log }, "#log");
    const code = await tab.evaluate(() => new URLSearchParams(location.hash.slice(1)).get("game"));
    const told = stackloop(`trace --rules 17837 --compare - ${code}`, log).stdout;
    const [sentence, piece, turn] = told.match(/The first wrong move is that of piece (\d+) in turn (\d+)\./) ?? assert.fail(told);
    await tab.shows("#comparison .bad", sentence);
    assert.deepEqual([await tab.text("#comparison .turn .marked th"), await tab.text("#comparison .culprit")], [`${piece} ✕`, piece]);
    const differing = [...told.slice(told.indexOf("should be")).matchAll(/^> piece (\d+)/gm)].map(([, number]) => `${number} ✕`);
    assert.deepEqual(await tab.all("#comparison > table .marked th"), differing);

    await tab.click("#comparison .bad button");
    assert.deepEqual([await tab.text("#clock"), await tab.offers("#wrong-move")], [`Turn ${turn}, piece ${piece}`, true]);
    await tab.press("ArrowLeft");
    assert.ok(!(await tab.offers("#wrong-move")));
  }));

test("a log that is right for something else is not called wrong", () =>
  onPage(async (tab) => {
    const [example, trial] = [await tab.value(), (await tab.all("#trial-games pre"))[0]];
    await tab.enter((await runSolution(tab, example)).log, "#log");
    assert.match(await tab.text("#comparison .good"), /agrees with the game as far as turn 1,000/);

    await tab.enter((await runSolution(tab, example, ONLY_BOTTOM_MOVES)).log, "#log");
    assert.match(await tab.text("#comparison .doubt"), /The whole log is right under 17780/);
    await tab.click("#comparison .doubt button");
    await tab.becomes(LATE_END, 17780);
    assert.match(await tab.text("#comparison .good"), /agrees/);
    await tab.click("#switch-rules");

    const unknown = "4 4\n0 0 0 0\n0 1 0 0\n0 0 0 0\n0 0 0 2\n1 1 4\n4 1 1\n2 2 3\n3 4 3\n";
    await tab.enter((await runSolution(tab, unknown)).log, "#log");
    assert.match(await tab.text("#comparison .signed"), /^!This seems to be the log of another game/);

    await tab.enter((await runSolution(tab, trial)).log, "#log");
    assert.match(await tab.text("#comparison"), /^!This seems to be the log of another game: it agrees throughout/);
    await tab.click("#comparison button");
    await tab.shows("#comparison .good", "agrees");
    assert.equal(await tab.value(), trial);
  }));

test("a solution that stops too early, or too late, is not told that all is well", () =>
  onPage(async (tab) => {
    await tab.enter((await runSolution(tab, await tab.value(), [">= 4", ">= 3"])).log, "#log");
    assert.deepEqual(await tab.all("#comparison .good"), []);
    assert.match(await tab.text("#comparison .doubt"), /but the game goes on/);
    await tab.enter(`${await tab.value("#log")}7\n`, "#log");
    assert.match(await tab.text("#comparison .bad"), /the answer is -1, not 7/);

    await tab.enter("n4k4-00000000-11r12r13r14r");
    assert.match(await tab.text("#log-game"), /ends in turn 1, so it has no state/);
    const game = (await tab.all("#trial-games pre"))[0];
    await tab.enter(game);
    await tab.enter((await runSolution(tab, game, [">= 4", ">= 9"])).log, "#log");
    assert.match(await tab.text("#comparison .bad"), /ends the game in turn 4, but your solution goes on/);
  }));
