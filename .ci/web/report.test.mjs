// Opens a report in headless Chromium. STACKLOOP is the path of the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const HOSTILE_NAME = `<img src=x onerror="document.title='run'">&amp;<script>.csv`;

const command = resolve(process.env.STACKLOOP ?? assert.fail("set STACKLOOP to the command's path"));
const data = fileURLToPath(new URL("../../tests/data/report/", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "stackloop-report-"));
const report = join(folder, "report");

/** @param {string[]} words */
function stackloop(words) {
  execFileSync(command, words, { cwd: folder, stdio: "pipe" });
}

copyFileSync(join(data, "batch.csv"), join(folder, HOSTILE_NAME));
stackloop("sweep -n 4..12 -k 4..10 --count 50 --seed 1 -o grid.csv".split(" "));
stackloop("sweep --blue 0..0.6:0.05 --count 50 --seed 2 -o blue.csv".split(" "));
stackloop(["report", HOSTILE_NAME, "grid.csv", "blue.csv", join(data, "census.json"), "-o", report]);

// The widest tables and legends: long names, every column, and counts of eleven digits.
const names = ["open boards with a name that is much too long for any legend", "보드 묶음 둘", "W".repeat(60)];
stackloop("sweep --count 3000 --seed 3 -o open.csv".split(" "));
stackloop("sweep --count 40 --seed 4 --blue 0.3 -o walled.csv".split(" "));
assert.throws(() => stackloop("sweep --count 40 --seed 5 --max-turns 50 -o cut.csv".split(" ")), { status: 3 });
stackloop([
  ...["report", "open.csv", "walled.csv", "cut.csv", HOSTILE_NAME, "-o", join(report, "sets")],
  ...["all-3x3.json", "boards.csv"].map((name) => join(data, name)),
  ...[...names, HOSTILE_NAME].flatMap((name) => ["--name", name]),
]);

const browser = await chromium.launch({
  executablePath:
    (process.env.PATH ?? "")
      .split(delimiter)
      .map((place) => join(place, "chromium"))
      .find(existsSync) ?? assert.fail("there is no chromium on PATH"),
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/**
 * Opens a file of the report, and asserts that it loads nothing else and logs nothing.
 * @param {string} name
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
async function open(name, options) {
  const page = await browser.newPage({ offline: true, ...options });
  const address = pathToFileURL(join(report, name)).href;
  /** @type {string[]} */
  const events = [];
  page.on("console", (message) => events.push(message.text()));
  page.on("pageerror", (error) => events.push(error.message));
  page.on("request", (request) => events.push(request.url()));
  await page.goto(address);
  assert.deepEqual(events, [address]);
  return page;
}

test("sets open with a row each, and then their survival and their differences", async () => {
  const sections = (await open("sets/index.html")).locator("main > section");
  const rows = await sections.first().locator("tbody tr").allTextContents();
  assert.equal(rows.length, 2 * (4 + 1 + 6));
  assert.match(rows[0] ?? "", /^open boards.*177803,000[\d.]+% [\d,]+ [\d.]+–[\d.]+%/);
  assert.match(rows[9] ?? "", /^census 1.*1783715,237,476,35220\.14% 3,068,755,872 exact/);
  assert.equal(await sections.nth(1).locator("#plot-survival-17837 .band").count(), 4);
  assert.equal(await sections.nth(1).locator("tbody tr").count(), 2 * 6);
});

test("a grid opens with its parameters, and pools them only later", async () => {
  const page = await open("index.html");
  const headings = await page.locator("h2").allTextContents();
  assert.deepEqual(headings.slice(0, 3), ["Findings", "Parameters", "Pooled outcomes"]);
  assert.equal(headings.at(-2), "Proofs");
  assert.equal(await page.locator("#findings table").count(), 0);
});

test("every kind of plot is there and numbered, and every link leads somewhere", async () => {
  const page = await open("index.html");
  for (const name of [
    "Sample: ends by board size under 17780",
    "Sample: ends by piece count under 17780",
    "Sample: ends by blue density",
    "Sample: games that end under 17837",
    "Sample: survival under 17837",
    "Sample: when games end under 17837",
    "Sample: the tails of loops",
    "Sample: the periods of loops",
    "Sample: loops proved by each turn under 17780",
    "Census 1: ends by cell under 17780",
  ]) {
    assert.ok(await page.getByRole("img", { name }).first().isVisible(), name);
  }
  const numbers = await page.locator("figcaption b").allTextContents();
  assert.deepEqual(numbers, numbers.map((_, index) => `Figure ${String(index + 1)}.`));
  assert.equal(await page.locator("#plot-ends-by-size-17780 g > rect").count(), 9 * 7);
  assert.equal(await page.locator("#plot-blue-density g > circle").count(), 2 * 13);
  assert.equal(await page.locator("#plot-longest-period-17837 .piece").count(), 10);
  assert.match(await page.locator("#plot-longest-period-17837 code").innerText(), /^stackloop prove/);
  const targets = await page.$$eval("a", (links) => links.map((a) => a.getAttribute("href") ?? ""));
  for (const target of targets) {
    const found = target.startsWith("#")
      ? await page.locator(target).count()
      : existsSync(join(report, target));
    assert.ok(found, target);
  }
});

const pages = ["index.html", "sets/index.html"];
for (const { name, width } of pages.flatMap((name) => [320, 390, 768, 1280].map((width) => ({ name, width })))) {
  test(`at ${String(width)} pixels ${name} does not scroll sideways, and no table or label is cut`, async () => {
    const page = await open(name, { viewport: { width, height: 800 } });
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), width);
    const hidden = await page.$$eval(".scroll", (boxes) => boxes.map((box) => box.scrollWidth - box.clientWidth));
    assert.equal(Math.max(...hidden), 0);
    const cut = await page.$$eval("svg text", (labels) =>
      labels
        .filter((label) => {
          const inner = label.getBoundingClientRect();
          const outer = label.closest("svg")?.getBoundingClientRect() ?? inner;
          return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom;
        })
        .map((label) => label.textContent),
    );
    assert.deepEqual(cut, []);
  });
}

test("a hostile file name stays text", async () => {
  const page = await open("sets/index.html");
  assert.equal(await page.locator("#inputs-and-notes tbody th").nth(3).textContent(), HOSTILE_NAME);
  assert.equal(await page.locator("img, script").count(), 0);
  assert.equal(await page.title(), "How the stacking game ends");
});

test("a plot's own file follows the reader's light or dark mode", async () => {
  for (const [colorScheme, paper, ink] of /** @type {const} */ ([
    ["light", "rgb(255, 255, 255)", "rgb(31, 35, 40)"],
    ["dark", "rgb(22, 27, 34)", "rgb(230, 237, 243)"],
  ])) {
    const page = await open("survival-17837.svg", { colorScheme });
    const fills = await page.$$eval(".paper, .title", (parts) =>
      parts.map((part) => part.ownerDocument.defaultView?.getComputedStyle(part).fill),
    );
    assert.deepEqual(fills, [paper, ink]);
  }
});
