// The page says what the command says.
import assert from "node:assert/strict";
import { test } from "node:test";

import { downloaded, fromRepository, LATE_END, onPage, paste, save, shows, squeezed, stackloop, startPaste, text } from "./support.mjs";

test("seeded games give the CSV of batch, byte for byte", () =>
  onPage(async (page) => {
    const sets = ["--size 1..3 --pieces 1", "--size 4..14 --pieces 1..10", "--size 12 --pieces 10", "--size 12 --pieces 4"];
    const games = sets.map((set, seed) => stackloop(`gen ${set} --count 150 --seed ${seed}`).stdout);
    const file = save("games.txt", `${games.join("\n")}\n2 1\n0 7\n0 0\n1 1 1\n`);
    await page.setInputFiles("#pick-games", file);
    await shows(page, "#summary", "601 games, of which 1 cannot be read.");
    assert.equal(await downloaded(page, "#csv", "stackloop.csv"), stackloop("batch games.txt").stdout);
  }));

test("one game gets the words of prove, and its certificate", () =>
  onPage(async (page) => {
    const seeded = [1, 2, 3, 4].map((seed) => stackloop(`gen --size 5..12 --pieces 4..10 --seed ${seed}`).stdout);
    const known = ["examples/corridors.txt", "examples/long-period.txt", "reports/records/17837-n12-k10-longest-game.txt"];
    for (const game of [...known.map(fromRepository), ...seeded, "n5k2-0000000000-31r33d", "n2k2-00-11r11d-10"]) {
      save("game.txt", game);
      await paste(page, game);
      for (const rules of [17780, 17837]) {
        const [headline, reasons, judge] = await Promise.all(["headline", "reasons", "judge"].map((name) => text(page, `#answer-${rules} .${name}`)));
        const proved = stackloop(`prove --rules ${rules} game.txt`).stdout;
        assert.equal(`${rules}: ${headline} ${reasons}`, squeezed(proved.slice(proved.indexOf("\n"))));
        assert.equal(judge, stackloop(`solve --rules ${rules} game.txt`).stdout.trim());
      }
    }
    const certificate = await downloaded(page, "#answer-17837 .certificate", "stackloop-17837.cert.json");
    assert.equal(certificate, stackloop("prove --rules 17837 game.txt --cert -").stdout);
  }));

test("a broken game gets the reader's error, at its line", () =>
  onPage(async (page) => {
    for (const broken of ["2 1\n0 0\n0 7\n1 1 1\n", "2 1\n0 0\n0 0\n3 1 1\n", "2 2\n0 0\n0 0\n1 1 1\n", "n2k1-00-11x\n"]) {
      save("pasted", broken);
      await paste(page, broken);
      const error = stackloop("prove pasted").stderr.split("\n")[0];
      assert.equal(`error: ${await text(page, "#problems .message")}`, error);
      assert.equal(await text(page, "#line-numbers .faulty"), error.match(/line (\d+)/)?.[1]);
      assert.ok(!(await page.isVisible("#cards")) && !(await page.isVisible("#replay")));
    }
  }));

test("a log gets the words of trace, and its wrong turn opens in the replay", () =>
  onPage(async (page) => {
    const right = "state 1 1 4 1 0 3 3 1 1 2 2 2 0 3 3 3 0\n";
    const wrong = `${right}state 2 1 4 1 0 3 3 1 1 2 2 2 0 3 3 3 0\n`;
    for (const [log, finding] of [[right, "states are right"], [wrong, "The first wrong turn is 2."]]) {
      save("log.txt", log);
      await startPaste(page, log, "#log");
      await shows(page, "#comparison", finding);
      assert.equal(await page.textContent("#comparison pre"), stackloop(`trace --rules 17837 --compare log.txt ${LATE_END}`).stdout);
    }
    await page.click("#comparison button");
    assert.equal(await text(page, "#clock"), "Turn 1, piece 4");

    await startPaste(page, "no states here", "#log");
    await shows(page, "#comparison", "there is no line that starts with `state`");
    const advice = stackloop(`trace --rules 17837 --compare game.txt ${LATE_END}`).stderr;
    const lines = await page.locator("#logging-lines code").allTextContents();
    assert.deepEqual(lines.map((line) => advice.includes(line)), [true, true, true]);
  }));
