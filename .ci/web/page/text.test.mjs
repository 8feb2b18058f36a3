// The text is the page's only state: all else follows it, and nothing that was typed is lost.
import assert from "node:assert/strict";
import { test } from "node:test";

import { address, browserName, fromRepository, LATE_END, onPage, PHONE_WIDTH } from "./support.mjs";
import { eventually } from "./tab.mjs";

const SMALL = "2 1\n0 1\n2 0\n1 1 4\n";
const RECORD = fromRepository("reports/records/17837-n12-k4-longest-game.txt");
/** This ends on turn 5 under 17780, and on another under 17837. */
const ENDS_ON_5 = "n4k6-e9d90i60-12l34l43d14r22u21u";

test("it opens with an example, and the address, the title and Back follow the game", () =>
  onPage(async (tab) => {
    await tab.becomes(LATE_END);
    assert.equal(await tab.text("title"), "Ends on turn 1,170 · 17837 · stackloop");
    await tab.click("#switch-rules");
    await tab.becomes(LATE_END, 17780);
    assert.equal(await tab.text("title"), "Loops every 12 turns · 17780 · stackloop");
    await tab.enter(`My test\n${SMALL}`);
    await tab.becomes("n2k1-3i-11d", 17780);
    assert.equal(await tab.copied("#copy-link"), `${address}#game=n2k1-3i-11d&rules=17780`);
    await tab.travel(-1);
    await tab.becomes(LATE_END, 17780);
    await tab.travel(1);
    assert.equal(await tab.value(), `My test\n${SMALL}`);
    assert.equal(await tab.evaluate(() => history.state), null);
    await tab.open(`${address}#game=n2k1-3i-11d&rules=17780`);
    assert.equal(await tab.value(), `My test\n${SMALL}`, "a reload keeps the notes");
  }));

test("the mouse and the keys draw, and the text follows", () =>
  onPage(async (tab) => {
    assert.equal(await tab.value(), "2 1\n0 0\n0 0\n1 1 1\n");
    await tab.draw("piece", [1, 1]);
    await tab.draw("piece", [2, 2]);
    await tab.draw("piece", [2, 2], [1, 2]);
    await tab.draw("red", [2, 1], [2, 2]);
    assert.equal(await tab.value(), "2 2\n0 0\n1 1\n1 1 4\n1 2 1\n");
    await tab.press("b", "ArrowUp", "p", "Shift+ArrowDown", "ArrowUp", "ArrowLeft", "Delete", "Space");
    await tab.becomes("n2k1-9f-22d");
  }, { hash: "#game=n2k1-00-11r&rules=17837" }));

test("a finger draws, on a phone", { skip: browserName !== "chromium" && "only Chromium's driver can touch" }, () =>
  onPage(async (tab) => {
    await tab.driver.page?.touchscreen.tap(...(await tab.cell(1, 1)));
    await tab.driver.page?.tap("[value=blue]");
    await tab.driver.page?.touchscreen.tap(...(await tab.cell(2, 2)));
    await tab.becomes("n2k1-06-11d");
  }, { hash: "#game=n2k1-00-11r", width: 340, hasTouch: true }));

test("drawing rewrites only the game's own numbers, in whatever form it is written", () =>
  onPage(async (tab) => {
    // Each text gets a red cell at (1,1) and a piece at (2,2), and then loses its first piece.
    for (const [before, after] of [
      ["My test\n2 1\n0 1 // row 1\n2 0\n1 1 4\nanswer: 7\n", "My test\n2 1\n1 1 // row 1\n2 0\n2 2 1\nanswer: 7\n"],
      ["2 2\n0 1\n2 0\n1 1 4 // first\n1 2 4 => 7\n", "2 2\n1 1\n2 0\n // first\n1 2 4\n2 2 1 => 7\n"],
      ["# 2 1\n# 0 1\n# 2 0\n# 1 1 4\n", "# 2 1\n# 1 1\n# 2 0\n# 2 2 1\n"],
      ["3 1\n010\n200\n000\n1 1 4\n", "3 1\n110\n200\n000\n2 2 1\n"],
      ["n2k1-3i-11d -> 7\nn2k1-3i-11d\n", "n2k1-ci-22r -> 7\nn2k1-3i-11d\n"],
      [`// n2k1-3i-11d\n${SMALL}`, "// n2k1-ci-22r\n2 1\n1 1\n2 0\n2 2 1\n"],
      ['{"board": [[0, 1], [2, 0]], "pieces": [[1, 1, 4], [1, 2, 4]]}', '{"board": [[1, 1], [2, 0]], "pieces": [[1, 2, 4], [2, 2, 1]]}'],
    ]) {
      await tab.enter(before);
      await tab.draw("red", [1, 1]);
      await tab.draw("piece", [2, 2]);
      await tab.draw("remove", [1, 1]);
      assert.equal(await tab.value(), after);
    }
    await tab.enter(`3\n${SMALL}-1\n\n${SMALL}-1\n\n2 1\n0 7\n`);
    await tab.click("#rows tr:nth-child(2) button");
    await tab.draw("blue", [2, 2]);
    await tab.fill("3", "#size");
    assert.equal(await tab.value(), `3\n${SMALL}-1\n\n3 1\n0 1 0\n2 2 0\n0 0 0\n1 1 4\n-1\n\n2 1\n0 7\n`);
  }));

test("a game that drawing cannot rewrite is left as it is, with a way on", () =>
  onPage(async (tab) => {
    const wide = "Note\n２ １\n０ １\n２ ０\n１ １ ４\n";
    await tab.enter(wide);
    await tab.draw("red", [1, 1]);
    assert.deepEqual([await tab.value(), (await tab.all("#canvas .red")).length], [wide, 1]);
    await tab.click("#tool-hint button");
    assert.equal(await tab.value(), "2 1\n1 1\n2 0\n1 1 4\n");
    await tab.click("#notice .signed button");
    assert.equal(await tab.value(), wide);
  }));

test("typing and drawing have one history, with keys and buttons", () =>
  onPage(async (tab) => {
    assert.ok(!(await tab.offers("#undo")) && !(await tab.offers("#redo")));
    const texts = [await tab.value()];
    for (const act of [() => tab.enter(SMALL), () => tab.type("x"), () => tab.draw("blue", [1, 2], [2, 2]), () => tab.type("y")]) {
      await act();
      texts.push(await tab.value());
    }
    assert.equal(texts[4], "2 1\n0 2\n2 2\n1 1 4\nxy");
    for (const text of texts.slice(0, -1).reverse()) {
      await tab.press("Control+z");
      assert.equal(await tab.value(), text);
    }
    await tab.press("Control+Shift+Z", "Control+y");
    await tab.click("#redo");
    assert.equal(await tab.value(), texts[3]);
    await tab.click("#undo");
    assert.equal(await tab.value(), texts[2]);
  }));

test("a new text has its board at once, or none, and nothing of the old game can be clicked", () =>
  onPage(async (tab) => {
    const justAfter = await tab.evaluate((text) => {
      const box = /** @type {HTMLTextAreaElement} */ (document.getElementById("text"));
      box.value = text;
      box.dispatchEvent(new Event("input"));
      const isInReach = (/** @type {string} */ selector) => !document.querySelector(selector)?.closest("[inert], :disabled");
      return [document.querySelectorAll("#canvas .grid").length, ...[".certificate", "#next-move", "#new-start"].map(isInReach)];
    }, RECORD);
    assert.deepEqual(justAfter, [12, false, false, false]);
    await tab.settled();
    assert.match((await tab.downloaded("#answer-17837 .certificate"))[1], /"game":"n12k4-.*"end_turn":1896894/);

    await tab.enter("2 1\n0 1\n2\n1 1 4\n");
    for (const selector of ["#canvas", "#size", ".certificate", "#replay", "#copy-link"]) assert.ok(!(await tab.offers(selector)), selector);
    assert.equal(await tab.text("#link-note"), "A link needs a game that can be read.");
  }));

test("the first paste replaces an untouched example, and later ones do not", () =>
  onPage(async (tab) => {
    await tab.pasteByKeys(SMALL, () => tab.click("#text"));
    assert.equal(await tab.value(), SMALL);
    await tab.press("Control+v");
    assert.equal(await tab.value(), SMALL + SMALL);
    await tab.press("Control+z", "Control+z");
    await tab.becomes(LATE_END);
  }));

test("a board starts empty, and pieces that fall off it come back", () =>
  onPage(async (tab) => {
    await tab.click("#empty-board");
    assert.deepEqual([await tab.text("#no-answer"), await tab.text("#problems")], ["Click a cell of the board to add the first piece.", ""]);
    await tab.draw("blue", [4, 3]);
    await tab.draw("piece", [4, 4]);
    await tab.draw("piece", [1, 1]);
    const drawn = "4 2\n0 0 0 0\n0 0 0 0\n0 0 0 0\n0 0 2 0\n4 4 1\n1 1 1\n";
    assert.equal(await tab.value(), drawn);
    for (const size of ["3", "2"]) await tab.fill(size, "#size");
    assert.match(await tab.text("#tool-hint"), /1 piece fell off the board/);
    await tab.fill("4", "#size");
    assert.equal(await tab.value(), drawn);
  }));

test("an answer that is right under the other rules is said to be", () =>
  onPage(async (tab) => {
    await tab.enter(`${ENDS_ON_5}\n-> 5\n`);
    assert.match(await tab.text("#answer-17837 .expected"), /expects 5, which is right under 17780, but not under 17837\./);
    assert.match(await tab.text("#answer-17780 .expected .good"), /right under 17780\./);
    await tab.enter(`${ENDS_ON_5}\n17837 answer: 5\n`);
    assert.deepEqual([await tab.text("#answer-17837 .expected"), await tab.text("#answer-17780 .expected")], ["✕The text expects 5, which is wrong.", ""]);
  }));

test("several games give a table, whose filter does not outlast the text", () =>
  onPage(async (tab) => {
    await tab.enter(`${LATE_END} -> 1170\nn4k4-00000000-11r12r13r14r -> 1\n${ENDS_ON_5} -> 5\n`);
    assert.match(await tab.text("#summary"), /3 games\. Of 3 expected answers, 2 are wrong under 17837\. Of those, 1 is right under 17780\./);
    assert.match(await tab.text("#rows tr:first-child"), /-1 Ends on turn 1,170✕1170, wrong$/);
    await tab.click("#rows tr:nth-child(2) button");
    await tab.becomes("n4k4-00000000-11r12r13r14r");
    await tab.click("#only-faults");
    assert.equal((await tab.all("#rows tr")).length, 2);
    await tab.enter(SMALL + SMALL + SMALL);
    assert.deepEqual([await tab.all("#only-faults", "checked"), (await tab.all("#rows tr")).length], [[false], 3]);
  }, { width: PHONE_WIDTH }));

test("many quick changes keep the page alive, even if the history refuses them", () =>
  onPage(async (tab) => {
    await tab.drop({ "large.txt": `${`${"A note. ".repeat(900)}\n${SMALL}`.repeat(105)}${LATE_END}\n` });
    await tab.shows("#summary", "106 games.");
    await tab.evaluate(() => {
      for (let row = 0; row < 106; row++) {
        if (row % 10 === 0 && row > 0) document.getElementById("next-rows")?.click();
        /** @type {HTMLElement} */ (document.querySelectorAll("#rows button")[row % 10]).click();
      }
      for (let switches = 0; switches < 201; switches++) document.getElementById("switch-rules")?.click();
    });
    await tab.becomes(LATE_END, 17780);

    await tab.evaluate(() => {
      history.pushState = history.replaceState = () => {
        throw new DOMException("too many", "SecurityError");
      };
    });
    await tab.enter(SMALL);
    assert.equal(await tab.copied("#copy-link"), `${address}#game=n2k1-3i-11d&rules=17780`);
    await tab.evaluate(() => ["pushState", "replaceState"].forEach((name) => Reflect.deleteProperty(history, name)));
    await tab.becomes("n2k1-3i-11d", 17780);
  }));

test("long work shows progress and gives way to new input, and too much is refused", () =>
  onPage(async (tab) => {
    // This would take many minutes.
    await tab.fill(`${LATE_END}\n${RECORD.repeat(2000)}`);
    await tab.shows("#progress", /Decided \d+ of 2,001 games/);
    await tab.enter("n2k1-3i-11d\n");
    assert.equal(await tab.text("title"), "Loops every 2 turns · 17837 · stackloop");

    await tab.enter("n2k1-3i-11d\n".repeat(5001));
    assert.match(await tab.text("#no-answer"), /at most 5,000 games/);
    await tab.drop({ "long.txt": SMALL.repeat(2000) });
    await tab.shows("#summary", "2,000 games.");
    assert.equal((await tab.value()).split("\n").length, 5000);
    await tab.click("#clear-text");
    await tab.shows("#no-answer", "Paste a game");
  }));

test("pasted text, a file's name and the address stay text", () => {
  const markup = "<img src=x id=made>";
  return onPage(async (tab) => {
    assert.equal(await tab.value(), markup);
    await tab.drop({ [markup]: `2 1\n0 ${markup}\n0 0\n1 1 1\nn2k1-3i-11d\n` });
    await tab.shows("#rows", markup);
    await tab.shows("#problems", markup);
    await eventually(() => tab.all("#made"), []);
  }, { hash: `#game=${encodeURIComponent(markup)}` });
});
