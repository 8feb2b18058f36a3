// Drives Chromium and Firefox through Playwright.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { chromium } from "playwright-core";
// Later releases of the driver send a command that Firefox ESR does not know.
import * as earlierDriver from "playwright-for-firefox";

/** @param {string[]} names */
function onPath(...names) {
  const paths = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return paths.find(existsSync) ?? assert.fail(`there is no ${names[0]} on PATH`);
}

/** @param {string} name @param {string} scratch @returns {Promise<import("./support.mjs").Browser>} */
export async function launchByPlaywright(name, scratch) {
  const firefox = /** @type {typeof chromium} */ (/** @type {unknown} */ (earlierDriver.firefox));
  const browser = await (name === "firefox"
    ? firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox-esr", "firefox"), downloadsPath: scratch })
    : chromium.launch({ executablePath: onPath("chromium", "chromium-browser"), args: ["--disable-gpu", "--disable-quic"] }));
  return {
    close: () => browser.close(),
    async openTab(width, options) {
      const context = await browser.newContext({ viewport: { width, height: 800 }, locale: "en-US", ...options });
      const page = await context.newPage();
      page.setDefaultTimeout(120_000);
      /** @type {string[]} */
      const faults = [];
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => /^(blob|data|file):/.test(request.url()) || faults.push(request.url()));
      return {
        page,
        faults,
        goTo: async (url) => void (await page.goto(url)),
        evaluate: (script, ...values) => page.evaluate(`(${script})(...${JSON.stringify(values)})`),
        press: (chord) => page.keyboard.press(chord),
        async drag(first, ...others) {
          await page.mouse.move(...first);
          await page.mouse.down();
          for (const point of others) await page.mouse.move(...point);
          await page.mouse.up();
        },
        close: () => context.close(),
      };
    },
  };
}
