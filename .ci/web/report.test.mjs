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

test("the page opens with the findings and one table", async () => {
  const findings = (await open("index.html")).locator("main > section").first();
  assert.match(await findings.innerText(), /every piece moves, [\d.]+% of 3,824 games end/);
  const rows = await findings.locator("tbody tr").allTextContents();
  assert.equal(rows.length, 4);
  assert.match(rows[0] ?? "", /^17780 sample3,824.*\d–[\d.]+%/);
  assert.match(rows[3] ?? "", /^17837 census 1774,14483\.1% 643,192 exact/);
});

test("every kind of plot is there, and every link leads somewhere", async () => {
  const page = await open("index.html");
  for (const name of [
    "When games end",
    "Survival curve",
    "The two rule sets side by side",
    "Games that end under 17837",
    "Games that end, by blue density",
    "The tails of loops",
    "The periods of loops",
    "Loops proved by each turn under 17780",
    "Starts that end under 17780, by cell",
  ]) {
    assert.ok(await page.getByRole("img", { name }).first().isVisible(), name);
  }
  assert.equal(await page.locator("#plot-ends-by-size-17780 g > rect").count(), 9 * 7);
  assert.equal(await page.locator("#plot-blue-density circle").count(), 2 * 13);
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

for (const width of [320, 390, 760, 1280]) {
  test(`at ${width} pixels the page does not scroll sideways, and no label is cut off`, async () => {
    const page = await open("index.html", { viewport: { width, height: 800 } });
    assert.equal(await page.locator("html").evaluate((root) => root.scrollWidth), width);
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
  const page = await open("index.html");
  assert.equal(await page.locator("#inputs tbody th").first().textContent(), HOSTILE_NAME);
  assert.equal(await page.locator("img, script").count(), 0);
  assert.equal(await page.title(), "How the stacking game ends");
});

test("a plot's own file follows the reader's light or dark mode", async () => {
  for (const [colorScheme, paper, ink] of /** @type {const} */ ([
    ["light", "rgb(255, 255, 255)", "rgb(31, 35, 40)"],
    ["dark", "rgb(22, 27, 34)", "rgb(230, 237, 243)"],
  ])) {
    const page = await open("survival.svg", { colorScheme });
    const fills = await page.$$eval(".paper, .title", (parts) =>
      parts.map((part) => part.ownerDocument.defaultView?.getComputedStyle(part).fill),
    );
    assert.deepEqual(fills, [paper, ink]);
  }
});
