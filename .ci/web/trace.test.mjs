// Drives the trace page in Chromium. STACKLOOP is the path of the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const stackloop = process.env.STACKLOOP ?? assert.fail("set STACKLOOP to the path of the command");
const executablePath =
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find(existsSync) ?? assert.fail("there is no chromium on PATH");

const scratch = mkdtempSync(join(tmpdir(), "stackloop-trace-"));
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** @param {string} name */
const example = (name) => fileURLToPath(new URL(`../../examples/${name}.txt`, import.meta.url));

/**
 * Opens a trace, runs `check` on it, and fails on any error, request or sideways scrolling.
 * @param {number} width
 * @param {string[]} args
 * @param {(page: Page) => Promise<void>} check
 */
async function onPage(width, args, check, height = 800) {
  const file = join(scratch, "trace.html");
  execFileSync(stackloop, ["trace", "--rules", "17837", "-o", file, ...args], { stdio: "pipe" });
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ viewport: { width, height }, reducedMotion: "reduce" });
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().split("#")[0] === url || faults.push(request.url()));
  await page.clock.install();
  await page.goto(url);
  await check(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
  assert.deepEqual(faults, []);
  await page.close();
}

/** @param {Page} page @param {string} selector */
const text = async (page, selector) => (await page.innerText(selector)).replace(/\s+/g, " ").trim();

/** The row and column that a piece is drawn on. @param {Page} page @param {number} piece */
async function drawnCell(page, piece, size = 4) {
  const board = await page.locator("#board > .white").boundingBox();
  const number = await page.locator(`#piece-${piece} text`).boundingBox();
  assert.ok(board && number);
  const [down, across] = [number.y + number.height / 2 - board.y, number.x + number.width / 2 - board.x];
  return [down, across].map((offset) => Math.ceil((offset / board.width) * size));
}

/** @param {Page} page */
const pieceColours = (page) =>
  page.$$eval(".piece path", (shapes) => new Set(shapes.map((shape) => getComputedStyle(shape).fill)).size);

for (const width of [1280, 360]) {
  test(`buttons step by move and by turn, ${width}px wide`, () =>
    onPage(width, [example("late-end")], async (page) => {
      /** @param {string} name */
      const press = (name) => page.getByRole("button", { name, exact: true }).click();
      assert.equal(await text(page, "#stacks"), "(1,3) 1→ (4,2) 2→ (2,3) 3← (4,3) 4↑");
      await press("Next move");
      assert.equal(await text(page, "#now"), "Turn 1, piece 1 white (1,3) → (1,4)");
      assert.deepEqual(await drawnCell(page, 1), [1, 4]);
      await press("Next turn");
      assert.equal(await text(page, "#now"), "Turn 1, piece 4 white (4,3) → (3,3) Carries 2; stack 4 2");
      assert.deepEqual(await drawnCell(page, 2), [3, 3]);
      await press("Previous move");
      assert.deepEqual(await drawnCell(page, 2), [4, 3]);
      await press("Previous turn");
      assert.equal(await text(page, "#clock"), "Start");
      await press("Last");
      assert.match(await text(page, "#now"), /^Turn 1,170, piece 3 .* the game ends$/);
      assert.equal(await text(page, "#stacks"), "(2,3) 4↑ 3→ 1← 2←");
      await press("First");
      assert.deepEqual(await drawnCell(page, 1), [1, 3]);
    }));

  test(`keys step, play and pause, ${width}px wide`, () =>
    onPage(width, [example("late-end"), "--turns", "1..3"], async (page) => {
      for (const [key, clock] of [
        ["ArrowDown", "Turn 1, piece 4"],
        ["ArrowRight", "Turn 2, piece 1"],
        ["End", "Turn 3, piece 4"],
        ["ArrowUp", "Turn 2, piece 4"],
        ["ArrowLeft", "Turn 2, piece 3"],
        ["Home", "Start"],
        ["ArrowLeft", "Start"],
      ]) {
        await page.keyboard.press(key);
        assert.equal(await text(page, "#clock"), clock, key);
      }
      await page.keyboard.type("g4\n");
      assert.equal(await text(page, "#no-such-turn"), "This page holds only turns 1 to 3.");
      await page.clock.pauseAt(Date.now() + 3_600_000);
      await page.keyboard.press("Space");
      await page.clock.runFor(1100);
      assert.deepEqual([await text(page, "#clock"), await text(page, "#play")], ["Turn 1, piece 3", "Pause"]);
      await page.keyboard.press("Space");
      await page.clock.runFor(1100);
      assert.deepEqual([await text(page, "#clock"), await text(page, "#play")], ["Turn 1, piece 3", "Play"]);
      await page.selectOption("#speed", "60");
      await page.click("#play");
      await page.clock.runFor(500);
      assert.deepEqual([await text(page, "#clock"), await text(page, "#play")], ["Turn 3, piece 4", "Play"]);
    }));

  test(`the cycle is marked and its groups are coloured, ${width}px wide`, () =>
    // Two pieces pace corridors of two and three cells: tail 1, periods 2 and 4.
    onPage(width, ["n3k2-2q0-11r32r"], async (page) => {
      assert.equal(await text(page, "#groups"), "A 1 2 turns B 2 4 turns");
      assert.ok(await page.isVisible("#cycle-mark"));
      assert.match(await text(page, "footer"), /C cycle start/);
      assert.match(await text(page, "#why"), /takes 1 turn .* never overlap.* every 4 turns, .* of 2 and 4\./);
      assert.equal(await pieceColours(page), 1);
      await page.keyboard.press("c");
      assert.match(await text(page, "#now"), /^Turn 1, piece 2 .* The cycle starts here/);
      assert.equal(await pieceColours(page), 2);
      const atCycleStart = await text(page, "#stacks");
      await page.locator("#slider").fill("6");
      assert.match(await text(page, "#milestone"), /^Group A is back as it was after turn 1/);
      await page.keyboard.press("End");
      assert.match(await text(page, "#milestone"), /^Every piece is back/);
      assert.equal(await text(page, "#stacks"), atCycleStart);
    }));

  test(`a window far into a loop counts exactly, ${width}px wide`, () =>
    onPage(width, [example("corridors"), "--turns", "5544000000000000001.."], async (page) => {
      await page.keyboard.press("ArrowRight");
      assert.equal(await text(page, "#clock"), "Turn 5,544,000,000,000,000,001, piece 1");
      assert.deepEqual(await drawnCell(page, 1, 12), [1, 3]);
      assert.equal(await pieceColours(page), 10);
      // The start of the cycle is not on this page.
      assert.ok(!(await page.isVisible("#cycle")) && !(await text(page, "footer")).includes("cycle start"));
    }));
}

/** The board's turn and the slider's position. @param {Page} page */
const place = async (page) => [await text(page, "#clock"), await page.inputValue("#slider")];

test("the keys still steer the game after the mouse has been used", () =>
  onPage(1280, [example("late-end")], async (page) => {
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await page.click("#last");
    await page.keyboard.press("Space");
    assert.deepEqual([await text(page, "#clock"), await text(page, "#play")], ["Start", "Pause"]);
    await page.click("#play");
    await page.keyboard.press("Space");
    assert.equal(await text(page, "#play"), "Pause");

    await page.click("#speed");
    await page.selectOption("#speed", "10");
    for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    assert.deepEqual([await text(page, "#clock"), await page.inputValue("#speed")], ["Turn 2, piece 1", "10"]);

    await page.click("#slider");
    const position = Number(await page.inputValue("#slider"));
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.inputValue("#slider"), `${position + 1}`);
  }));

test("a control that is reached by Tab keeps its own keys", () =>
  onPage(1280, [example("late-end")], async (page) => {
    await page.click("#next-move");
    for (const key of ["Tab", "Space", "Tab", "Tab", "ArrowDown"]) await page.keyboard.press(key);
    assert.deepEqual([await text(page, "#clock"), await page.inputValue("#speed")], ["Turn 1, piece 4", "10"]);
  }));

test("a turn is reached by its number, and the address keeps the place", () =>
  onPage(1280, [example("late-end")], async (page) => {
    await page.keyboard.type("g1,000\n");
    assert.deepEqual(await place(page), ["Turn 1,000, piece 4", "4000"]);
    await page.keyboard.press("ArrowRight");
    await page.click("#turn");
    await page.keyboard.type("1171\n");
    assert.equal(await text(page, "#no-such-turn"), "The game ends on turn 1,170, so it has no turn 1,171.");
    assert.equal(new URL(page.url()).hash, "#turn=1001&piece=1");

    const [address, expected] = [page.url(), ["Turn 1,001, piece 1", "4001"]];
    await page.reload();
    assert.deepEqual(await place(page), expected);
    for (const elsewhere of ["about:blank", address.replace(/#.*/, "#turn=2")]) {
      await page.goto(elsewhere);
      await page.goBack();
      await page.getByText(expected[0]).waitFor();
      assert.deepEqual(await place(page), expected);
    }
  }));

for (const [width, height] of [[360, 560], [390, 664], [640, 300], [844, 390]]) {
  test(`the board and the controls fit together on a phone of ${width} by ${height}`, () =>
    onPage(width, [example("long-period")], async (page) => {
      for (const selector of ["#board", "#slider", "#turn", "#first", "#speed", "#clock"]) {
        const box = (await page.locator(selector).boundingBox()) ?? assert.fail(selector);
        assert.ok(box.x + box.width <= width && box.y + box.height <= height, selector);
        assert.ok(selector !== "#board" || Math.min(box.width, box.height) >= 0.75 * Math.min(width, height));
      }
    }, height));
}
