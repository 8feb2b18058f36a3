// The page as people use it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { address, drop, fromRepository, isFirefox, LATE_END, onPage, paste, settled, shows, stackloop, startPaste, text } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

const RECORD = fromRepository("reports/records/17837-n12-k10-longest-game.txt");

/** Waits until the address holds this game, and all is shown. @param {Page} page @param {string} game */
async function becomes(page, game, rules = 17837) {
  const hash = `#game=${game}&rules=${rules}`;
  for (let tries = 0; tries < 300 && (await page.evaluate(() => location.hash)) !== hash; tries++) await page.waitForTimeout(100);
  assert.equal(await page.evaluate(() => location.hash), hash);
  await settled(page);
}

/** The centre of a cell of a drawn 2×2 board. @param {Page} page @param {number} row @param {number} column @returns {Promise<[number, number]>} */
async function centre(page, row, column) {
  await page.locator("#canvas").scrollIntoViewIfNeeded();
  const box = (await page.locator("#canvas svg > .white").boundingBox()) ?? assert.fail("there is no board");
  return [box.x + (box.width * (column - 0.5)) / 2, box.y + (box.height * (row - 0.5)) / 2];
}

test("it opens with an example, and the address, the title and Back follow the game", () =>
  onPage(async (page) => {
    await becomes(page, LATE_END);
    assert.equal(await page.title(), "Ends on turn 1,170 · 17837 · stackloop");
    await page.click("#switch-rules");
    await becomes(page, LATE_END, 17780);
    assert.equal(await page.title(), "Loops every 12 turns · 17780 · stackloop");
    const noted = "My test\n2 1\n0 1\n2 0\n1 1 4\n";
    await paste(page, noted);
    await becomes(page, "n2k1-3i-11d", 17780);
    await page.evaluate(() => history.back());
    await becomes(page, LATE_END, 17780);
    await page.evaluate(() => history.forward());
    await becomes(page, "n2k1-3i-11d", 17780);
    assert.equal(await page.inputValue("#text"), noted);
  }));

test("the mouse and the keys draw, and the text follows", () =>
  onPage(async (page) => {
    assert.equal(await page.inputValue("#text"), "2 1\n0 0\n0 0\n1 1 1\n");
    /** @param {[number, number]} from @param {[number, number]} to */
    const drag = async (from, to) => {
      await page.mouse.move(...from);
      await page.mouse.down();
      await page.mouse.move(...to);
      await page.mouse.up();
    };
    await page.mouse.click(...(await centre(page, 1, 1)));
    await page.mouse.click(...(await centre(page, 2, 2)));
    await drag(await centre(page, 2, 2), await centre(page, 1, 2));
    await page.check("[value=red]");
    await drag(await centre(page, 2, 1), await centre(page, 2, 2));
    await becomes(page, "n2k2-0c-11d12r");
    assert.equal(await page.inputValue("#text"), "2 2\n0 0\n1 1\n1 1 4\n1 2 1\n");

    for (const key of ["b", "ArrowUp", "p", "Shift+ArrowDown", "ArrowUp", "ArrowLeft", "Delete", "Space"]) await page.keyboard.press(key);
    await becomes(page, "n2k1-9f-22d");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await page.keyboard.press("Delete");
    await shows(page, "#tool-hint", "piece count 0 is past the limits");
    assert.equal(await page.locator("#canvas .piece").count(), 1);
    await page.selectOption("#size", "3");
    await becomes(page, "n3k1-9f0-22d");
  }, { hash: "#game=n2k1-00-11r&rules=17837" }));

test("a finger draws, on a phone", { skip: isFirefox && "its driver cannot touch" }, () =>
  onPage(async (page) => {
    await page.touchscreen.tap(...(await centre(page, 1, 1)));
    await page.tap("[value=blue]");
    await page.touchscreen.tap(...(await centre(page, 2, 2)));
    await becomes(page, "n2k1-06-11d");
  }, { hash: "#game=n2k1-00-11r", viewport: { width: 340, height: 640 }, hasTouch: true }));

test("the replay reaches any turn, and its state can be a new start", () =>
  onPage(async (page) => {
    await page.fill("#turn", "1,000");
    await page.press("#turn", "Enter");
    await page.keyboard.press("ArrowRight");
    assert.equal(await text(page, "#clock"), "Turn 1,001, piece 1");
    await page.click("#new-start");
    await becomes(page, stackloop(`trace --rules 17837 --format codes --turns 1000 ${LATE_END}`).stdout.trim());
    assert.equal(await text(page, "#answer-17837 .judge"), "170");

    await page.fill("#turn", "171");
    await page.press("#turn", "Enter");
    await shows(page, "#no-such-turn", "the game ends on turn 170, so it has no turn 171");
    await page.selectOption("#example", "corridors");
    await settled(page);
    await page.fill("#turn", "5544000000000000001");
    await page.press("#turn", "Enter");
    await shows(page, "#clock", "Turn 5,544,000,000,000,000,001, piece 10");
  }));

test("several games give a table, with expected answers compared", () =>
  onPage(async (page) => {
    await paste(page, `${LATE_END} -> 1170\nn4k4-00000000-11r12r13r14r -> 1\nn2k1-3i-11d\n`);
    assert.match(await text(page, "#summary"), /3 games\. Of 2 expected answers, 1 is wrong under 17837\./);
    assert.match(await text(page, "#rows tr"), /-1 Ends on turn 1,170✕1170, wrong$/);
    await page.click("#rows tr:nth-child(2) button");
    await becomes(page, "n4k4-00000000-11r12r13r14r");
    assert.match(await text(page, "#answer-17837 .expected"), /expects 1, which is right/);
    await page.check("#only-faults");
    assert.equal(await page.locator("#rows tr").count(), 1);
    await page.click("#draw-alone");
    await page.locator("#table").waitFor({ state: "hidden" });
  }, { viewport: { width: 360, height: 700 } }));

test("dropped files are read as people save them, and certificates are verified", () =>
  onPage(async (page) => {
    await drop(page, "a.txt.gz", gzipSync(Buffer.from("\ufeff2 1\r\n0 1\r\n2 0\r\n1 1 4\r\n", "utf16le")));
    await becomes(page, "n2k1-3i-11d");
    // These bytes are "답", which means "answer", in CP949.
    await drop(page, "b.txt", Buffer.from("n2k1-00-11r\n\xb4\xe4: 7\n", "latin1"));
    await page.selectOption("#encoding", "cp949");
    await shows(page, "#answer-17837 .expected", "expects 7, which is wrong");

    const proofs = stackloop(`prove ${LATE_END} --cert -`).stdout;
    await drop(page, "proof.json", proofs.replace('"tail":4', '"tail":3'));
    await shows(page, "#verifications .good", "Valid: under 17837 the game ends on turn 1170.");
    await shows(page, "#verifications .bad", "Line 1 Refused:");
    await page.click("#verifications .bad button");
    await becomes(page, LATE_END, 17780);

    await drop(page, "log.txt", "state 1 1 1 1 0 1 1 1 1 2 2 2 0 3 3 3 0", "#log");
    await shows(page, "#comparison", "The first wrong turn is 1.");
  }));

test("long work shows progress and gives way to new input, and too much is refused", () =>
  onPage(async (page) => {
    // This would take many minutes.
    await startPaste(page, `${LATE_END}\n${RECORD.repeat(2000)}`);
    await shows(page, "#progress", /Decided \d+ of 2,001 games/);
    await paste(page, "n2k1-3i-11d\n");
    assert.equal(await page.title(), "Loops every 2 turns · 17837 · stackloop");

    await paste(page, "n2k1-3i-11d\n".repeat(5001));
    assert.match(await text(page, "#no-answer"), /at most 5,000 games/);
    await drop(page, "long.txt", "2 1\n0 0\n0 0\n1 1 1\n".repeat(2000));
    await shows(page, "#summary", "2,000 games.");
    assert.equal((await page.inputValue("#text")).split("\n").length, 5000);
    await page.click("#clear-text");
    await shows(page, "#no-answer", "Paste a game");
    await drop(page, "small.gz", gzipSync(" ".repeat(50_000_000)));
    await shows(page, "#problems", "small.gz: The page takes at most 1,000,000 bytes");
  }));

test("pasted text, a file's name and the address stay text", () => {
  const markup = "<img src=x id=made>";
  return onPage(async (page) => {
    assert.equal(await page.inputValue("#text"), markup);
    await drop(page, markup, `2 1\n0 ${markup}\n0 0\n1 1 1\nn2k1-3i-11d\n`);
    await shows(page, "#rows", markup);
    await shows(page, "#problems", markup);
    assert.equal(await page.locator("#made").count(), 0);
  }, { hash: `#game=${encodeURIComponent(markup)}` });
});

test("a Korean browser gets Korean throughout, and the switch is remembered", () =>
  onPage(async (page) => {
    await page.click("#switch-rules");
    await becomes(page, LATE_END, 17780);
    await page.click("#last");
    assert.equal(await text(page, "#answer-17837 .headline"), "1,170턴에 끝납니다");
    const english = await page.evaluate(() => {
      const elements = [...document.body.querySelectorAll(":not(script, noscript, noscript *, kbd, #unsupported, #encoding *, #logging-lines *)")];
      const attributes = (/** @type {Element} */ element) => ["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name));
      const words = elements.flatMap((element) => [...[...element.childNodes].map((node) => node.nodeValue), ...attributes(element)]);
      return words.filter((text) => text && /[a-z]{2}/.test(text) && !/[가-힣]/.test(text));
    });
    assert.deepEqual(english, ["stackloop", "English"]);
    await page.click("#language");
    await shows(page, "#answer-17837 .headline", "ends on turn 1170");
    await page.goto("about:blank");
    await page.goto(address);
    await shows(page, "#answer-17837 .headline", "ends on turn 1170");
  }, { locale: "ko-KR", viewport: { width: 360, height: 700 } }));
