// Opens the page at PAGE in BROWSER, which is chromium or firefox. STACKLOOP is the command.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";
// Later releases of the driver send a command that Firefox ESR does not know.
import * as earlierDriver from "playwright-for-firefox";

/** @typedef {import("playwright-core").Page} Page */

/** @param {string} name */
const setting = (name) => process.env[name] ?? assert.fail(`set ${name}`);

/** @param {string[]} names */
function onPath(...names) {
  const paths = setting("PATH").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`there is no ${names[0]} on PATH`);
}

export const isFirefox = setting("BROWSER") === "firefox";
export const address = pathToFileURL(setting("PAGE")).href;
export const LATE_END = "n4k4-000io909-13r42r23l43u";

const firefox = /** @type {typeof chromium} */ (/** @type {unknown} */ (earlierDriver.firefox));
const scratch = mkdtempSync(join(tmpdir(), "stackloop-page-"));
const browser = await (isFirefox
  ? firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr", "firefox"), downloadsPath: scratch })
  : chromium.launch({ executablePath: onPath("chromium", "chromium-browser"), args: ["--disable-gpu", "--disable-quic"] }));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Runs the command in the scratch folder. @param {string} words */
export function stackloop(words) {
  return spawnSync(setting("STACKLOOP"), words.split(" "), { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 26 });
}

/** @param {string} path */
export const fromRepository = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

/** Writes a file in the scratch folder. @param {string} name @param {string | Uint8Array} content */
export function save(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

/** Waits until the answers are those of the present input. @param {Page} page */
export const settled = (page) => page.locator("#page[aria-busy=false]").waitFor();

/**
 * Runs `check` on the page, and fails on any error, request or sideways scrolling.
 * @param {(page: Page) => Promise<void>} check
 * @param {import("playwright-core").BrowserContextOptions & {hash?: string}} options
 */
export async function onPage(check, { hash = "", ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, locale: "en-US", ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(address) || faults.push(request.url()));
  try {
    await page.goto(address + hash);
    await settled(page);
    await check(page);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth));
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** @param {string} words */
export const squeezed = (words) => words.replace(/\s+/g, " ").trim();

/** @param {Page} page @param {string} selector */
export const text = async (page, selector) => squeezed((await page.textContent(selector)) ?? "");

/** Waits until an element holds some words. @param {Page} page @param {string} selector @param {string | RegExp} hasText */
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** Puts text into a box at once, as pasting does. @param {Page} page @param {string} pasted */
export function startPaste(page, pasted, selector = "#text") {
  return page.locator(selector).evaluate((/** @type {HTMLTextAreaElement} */ box, value) => {
    box.value = value;
    box.dispatchEvent(new Event("input"));
  }, pasted);
}

/** @param {Page} page @param {string} pasted */
export async function paste(page, pasted) {
  await startPaste(page, pasted);
  await settled(page);
}

/** @param {Page} page @param {string} name @param {string | Uint8Array} content */
export function drop(page, name, content, selector = "body") {
  return page.locator(selector).evaluate((target, [name, base64]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    target.dispatchEvent(Object.assign(new Event("drop", { bubbles: true, cancelable: true }), { dataTransfer }));
  }, [name, Buffer.from(content).toString("base64")]);
}

/** The file that a button gives. @param {Page} page @param {string} selector @param {string} name */
export async function downloaded(page, selector, name) {
  if (isFirefox) {
    // Firefox saves the file, but its driver does not tell of that.
    const path = join(scratch, name);
    await page.click(selector);
    for (let tries = 0; tries < 300 && !statSync(path, { throwIfNoEntry: false })?.size; tries++) await page.waitForTimeout(100);
    return readFileSync(path, "utf8");
  }
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(selector)]);
  assert.equal(download.suggestedFilename(), name);
  return readFileSync(await download.path(), "utf8");
}
