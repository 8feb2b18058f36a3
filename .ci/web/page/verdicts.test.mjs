// The page says what the command says.
import assert from "node:assert/strict";
import { test } from "node:test";

import { fromRepository, LATE_END, onPage, save, stackloop } from "./support.mjs";
import { squeezed } from "./tab.mjs";

test("seeded games give the CSV of batch, byte for byte", () =>
  onPage(async (tab) => {
    const sets = ["--size 1..3 --pieces 1", "--size 4..14 --pieces 1..10", "--size 12 --pieces 10", "--size 12 --pieces 4"];
    const games = `${sets.map((set, seed) => stackloop(`gen ${set} --count 150 --seed ${seed}`).stdout).join("\n")}\n2 1\n0 7\n0 0\n1 1 1\n`;
    save("games.txt", games);
    await tab.drop({ "games.txt": games });
    await tab.shows("#summary", "601 games, of which 1 cannot be read.");
    assert.deepEqual(await tab.downloaded("#csv"), ["stackloop.csv", stackloop("batch games.txt").stdout]);
  }));

test("one game gets the words of prove, and its certificate", () =>
  onPage(async (tab) => {
    const seeded = [1, 2, 3, 4].map((seed) => stackloop(`gen --size 5..12 --pieces 4..10 --seed ${seed}`).stdout);
    const known = ["examples/corridors.txt", "examples/long-period.txt", "reports/records/17837-n12-k10-longest-game.txt"];
    for (const game of [...known.map(fromRepository), ...seeded, "n5k2-0000000000-31r33d", "n2k2-00-11r11d-10"]) {
      save("game.txt", game);
      await tab.enter(game);
      for (const rules of [17780, 17837]) {
        const field = (/** @type {string} */ name) => tab.text(`#answer-${rules} .${name}`);
        const proved = stackloop(`prove --rules ${rules} game.txt`).stdout;
        assert.equal(`${rules}: ${await field("headline")} ${await field("reasons")}`, squeezed(proved.slice(proved.indexOf("\n"))));
        assert.equal(await field("judge"), stackloop(`solve --rules ${rules} game.txt`).stdout.trim());
      }
    }
    assert.deepEqual(await tab.downloaded("#answer-17837 .certificate"), ["stackloop-17837.cert.json", stackloop("prove --rules 17837 game.txt --cert -").stdout]);
  }));

test("a broken game gets the reader's error, at its line", () =>
  onPage(async (tab) => {
    for (const broken of ["2 1\n0 0\n0 7\n1 1 1\n", "2 1\n0 0\n0 0\n3 1 1\n", "2 2\n0 0\n0 0\n1 1 1\n", "n2k1-00-11x\n"]) {
      save("pasted", broken);
      await tab.enter(broken);
      const error = stackloop("prove pasted").stderr.split("\n")[0];
      assert.equal(`error: ${await tab.text("#problems .message")}`, error);
      assert.equal(await tab.text("#line-numbers .faulty"), error.match(/line (\d+)/)?.[1]);
      assert.ok(!(await tab.offers("#cards")) && !(await tab.offers("#replay")));
    }
  }));

test("the lines for logging are those that the command shows", () =>
  onPage(async (tab) => {
    await tab.enter("no states here", "#log");
    assert.match(await tab.text("#comparison"), /there is no line that starts with `state`/);
    const advice = stackloop(`trace --rules 17837 --compare - ${LATE_END}`, "no states here").stderr;
    assert.deepEqual((await tab.all("#logging-lines code")).map((line) => advice.includes(line)), [true, true, true]);
  }));
