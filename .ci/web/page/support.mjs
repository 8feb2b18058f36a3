// Opens the page at PAGE in BROWSER, which is chromium, firefox or webkit. STACKLOOP is the command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { launchByPlaywright } from "./playwright.mjs";
import { Tab } from "./tab.mjs";
import { launchWebKit } from "./webkit.mjs";

/**
 * @typedef {object} Driver One tab of a browser.
 * @property {(url: string) => Promise<void>} goTo
 * @property {(script: (...values: any[]) => unknown, ...values: unknown[]) => Promise<any>} evaluate
 * @property {(chord: string) => Promise<void>} press
 * @property {(...points: [x: number, y: number][]) => Promise<void>} drag With one point, this is a click.
 * @property {() => Promise<void>} close
 * @property {string[]} faults The errors and requests that the driver has seen.
 * @property {import("playwright-core").Page} [page] For what only Playwright can do.
 *
 * @typedef {import("playwright-core").BrowserContextOptions} TabOptions WebKit takes none of these.
 * @typedef {{openTab: (width: number, options: TabOptions) => Promise<Driver>, close: () => Promise<void>}} Browser
 */

/** @param {string} name */
const setting = (name) => process.env[name] ?? assert.fail(`set ${name}`);

export const browserName = setting("BROWSER");
export const address = pathToFileURL(setting("PAGE")).href;
export const LATE_END = "n4k4-000io909-13r42r23l43u";
export const PHONE_WIDTH = 360;

const scratch = mkdtempSync(join(tmpdir(), "stackloop-page-"));
const browser = await (browserName === "webkit" ? launchWebKit() : launchByPlaywright(browserName, scratch));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the command in the scratch folder. @param {string} words */
export function stackloop(words, input = "") {
  return spawnSync(setting("STACKLOOP"), words.split(" "), { cwd: scratch, input, encoding: "utf8", maxBuffer: 1 << 26 });
}

/** @param {string} path */
export const fromRepository = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

/** Writes a file in the scratch folder. @param {string} name @param {string | Uint8Array} content */
export function save(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** Runs the tests' Python solution, with the page's line for logging and some of its source changed.
 * @param {Tab} tab @param {string} game @param {[string | RegExp, string][]} changes */
export async function runSolution(tab, game, ...changes) {
  const [loggingLine] = await tab.all("#logging-lines code");
  const logging = fromRepository("tests/solutions/solution.py").replace(/# LOG THE STATE.*/, loggingLine);
  const source = changes.reduce((source, [from, to]) => (source.replace(from, to) === source ? assert.fail(`no ${from}`) : source.replace(from, to)), logging);
  const { stdout, stderr } = spawnSync("python3", ["-c", source], { input: game, encoding: "utf8" });
  return { answer: stdout.trim(), log: stderr };
}

/**
 * Runs `check` on the page, and fails on any error, request or sideways scrolling.
 * @param {(tab: Tab) => Promise<void>} check
 * @param {TabOptions & {hash?: string, width?: number}} options
 */
export async function onPage(check, { hash = "", width = 1280, ...options } = {}) {
  const driver = await browser.openTab(width, options);
  const tab = new Tab(driver);
  try {
    await tab.open(address + hash);
    await check(tab);
    assert.ok(await tab.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth), "the page scrolls sideways");
    assert.deepEqual([...driver.faults, ...(await tab.evaluate(() => Reflect.get(window, "seen").faults))], []);
  } finally {
    await driver.close();
  }
}
