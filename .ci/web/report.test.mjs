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

test("a table has one value in each cell, and no count breaks", async () => {
  const page = await open("sets/index.html", { viewport: { width: 320, height: 800 } });
  const rows = page.locator("#which-set-ends-most-often table", { hasText: "About" }).locator("tbody tr");
  assert.equal(await rows.count(), 2 * (4 + 1 + 1));
  const cells = await rows.first().locator("td").allTextContents();
  assert.deepEqual(cells.slice(1, 3), ["17780", "3,000"]);
  assert.ok(cells.slice(4, 9).every((cell) => /^[\d.]+%$/.test(cell)), cells.join("|"));
  const lines = await page.$$eval("td.number", (numbers) =>
    numbers.map((cell) => {
      const text = cell.ownerDocument.createRange();
      text.selectNodeContents(cell);
      return text.getClientRects().length;
    }),
  );
  assert.equal(Math.max(...lines), 1);
});

test("the links and the findings come first, on a phone too, and then the four questions", async () => {
  const page = await open("index.html", { viewport: { width: 390, height: 800 } });
  assert.deepEqual(await page.locator("h2").allTextContents(), [
    "Findings",
    "Which set ends most often?",
    "What does it depend on?",
    "How long do games take?",
    "Which boards and games stand out?",
    "Inputs and notes",
  ]);
  const links = await page.locator("nav").boundingBox();
  const first = await page.locator("#findings li").first().boundingBox();
  assert.ok(links !== null && first !== null && links.y < first.y && first.y < 450);
  assert.ok((await page.locator("#findings li").count()) <= 8);
});

test("every kind of plot is there and numbered, and every link leads somewhere", async () => {
  const page = await open("index.html");
  for (const name of [
    "Ends by board size under 17780",
    "Ends by piece count under 17780",
    "Ends by blue density",
    "Games that end under 17837",
    "Survival under 17837",
    "When games end under 17837",
    "The tails of loops",
    "The periods of loops",
    "Loops proved by each turn under 17780",
    "Census: ends by cell under 17780",
  ]) {
    assert.ok(await page.getByRole("img", { name }).first().isVisible(), name);
  }
  const numbers = await page.locator("figcaption b").allTextContents();
  assert.deepEqual(numbers, numbers.map((_, index) => `Figure ${String(index + 1)}.`));
  assert.equal(await page.locator("#plot-ends-by-size-17780 g > rect").count(), 9 * 7);
  assert.equal(await page.locator("#plot-blue-density g > circle").count(), 2 * 13);
  assert.equal(await page.locator("#plot-longest-period-17837 .piece").count(), 10);
  assert.match(await page.locator("#plot-longest-period-17837 code").innerText(), /^stackloop trace/);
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
  test(`at ${String(width)} pixels ${name} does not scroll sideways, and no table or label is cut or tiny`, async () => {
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
    const sizes = await page.$$eval("svg text", (labels) =>
      labels.map((label) => {
        const plot = label.closest("svg");
        const scale = plot === null ? 0 : plot.getBoundingClientRect().width / plot.viewBox.baseVal.width;
        return scale * parseFloat(label.ownerDocument.defaultView?.getComputedStyle(label).fontSize ?? "0");
      }),
    );
    assert.ok(Math.min(...sizes) >= 10, `a label has ${String(Math.min(...sizes))} pixels`);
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
