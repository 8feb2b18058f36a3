// What a user can do on the page, built on the few things that every browser's driver can do.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** How long to wait for the page. PATIENCE gives the seconds. */
const PATIENCE_MILLISECONDS = 1000 * Number(process.env.PATIENCE ?? 60);

/** @param {string} words */
export const squeezed = (words) => words.replace(/\s+/g, " ").trim();

/** Waits until `get` gives a value that equals or matches the wanted one. @param {() => Promise<unknown>} get @param {unknown} wanted */
export async function eventually(get, wanted) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  for (;;) {
    const value = await get();
    if (wanted instanceof RegExp ? wanted.test(`${value}`) : isDeepStrictEqual(value, wanted)) return;
    if (Date.now() > deadline) return wanted instanceof RegExp ? assert.match(`${value}`, wanted) : assert.deepEqual(value, wanted);
    await sleep(40);
  }
}

export class Tab {
  /** @param {import("./support.mjs").Driver} driver */
  constructor(driver) {
    this.driver = driver;
    this.evaluate = driver.evaluate;
  }

  /** Loads the page, and from then on notes its errors and what it copies or saves. @param {string} url */
  async open(url) {
    await this.driver.goTo("about:blank");
    await this.driver.goTo(url);
    await this.settled();
    await this.evaluate(() => {
      const seen = { faults: /** @type {string[]} */ ([]), copied: "", saved: new Blob(), savedName: "" };
      Object.assign(window, { seen });
      window.addEventListener("error", ({ message }) => seen.faults.push(message));
      window.addEventListener("unhandledrejection", ({ reason }) => seen.faults.push(`${reason}`));
      Object.defineProperty(navigator, "clipboard", { value: { writeText: async (/** @type {string} */ text) => (seen.copied = text) } });
      const createObjectURL = URL.createObjectURL;
      URL.createObjectURL = (blob) => createObjectURL((seen.saved = /** @type {Blob} */ (blob)));
      HTMLAnchorElement.prototype.click = function () {
        seen.savedName = this.download;
      };
    });
  }

  /** Waits until the answers are those of the present text. */
  settled() {
    return eventually(() => this.evaluate(() => document.getElementById("page")?.getAttribute("aria-busy")), "false");
  }

  /** A property of each element that a selector finds. @param {string} selector @param {string} name @returns {Promise<any[]>} */
  all(selector, name = "textContent") {
    return this.evaluate((selector, name) => [...document.querySelectorAll(selector)].map((found) => Reflect.get(found, name)), selector, name);
  }

  /** @param {string} selector */
  async text(selector) {
    return squeezed((await this.all(selector)).join(" "));
  }

  /** @returns {Promise<string>} */
  async value(selector = "#text") {
    return (await this.all(selector, "value"))[0];
  }

  /** Whether an element is shown, and within reach. @param {string} selector @returns {Promise<boolean>} */
  offers(selector) {
    return this.evaluate((selector) => {
      const found = document.querySelector(selector);
      return Boolean(found?.getClientRects().length && !found.closest("[inert], :disabled"));
    }, selector);
  }

  /** Waits until an element holds some words. @param {string} selector @param {string | RegExp} words */
  shows(selector, words) {
    return eventually(() => this.text(selector), words instanceof RegExp ? words : new RegExp(words.replace(/[^\w\s]/g, (mark) => (mark < "\x80" ? `\\${mark}` : mark))));
  }

  /** Waits until the address holds this game, and all is shown. @param {string} game */
  async becomes(game, rules = 17837, place = "") {
    await eventually(() => this.evaluate(() => location.hash), `#game=${game}&rules=${rules}${place}`);
    await this.settled();
  }

  /** Scrolls to an element, and gives a point in it, as fractions of its width and its height.
   * @param {string} selector @returns {Promise<[number, number]>} */
  async pointIn(selector, across = 0.5, down = 0.5) {
    await eventually(() => this.offers(selector), true);
    return this.evaluate((selector, across, down) => {
      const found = /** @type {Element} */ (document.querySelector(selector));
      found.scrollIntoView({ block: "center" });
      const { left, top, width, height } = found.getBoundingClientRect();
      return [left + across * width, top + down * height];
    }, selector, across, down);
  }

  /** @param {string} selector */
  async click(selector) {
    await this.driver.drag(await this.pointIn(selector));
  }

  /** The centre of a cell of the board that is drawn on. @param {number} row @param {number} column */
  async cell(row, column) {
    const size = Number(await this.value("#size"));
    return this.pointIn("#canvas svg > .white", (column - 0.5) / size, (row - 0.5) / size);
  }

  /** Presses on the first cell, and drags over the others. @param {string} tool @param {[number, number][]} cells */
  async draw(tool, ...cells) {
    if ((await this.value("#tools :checked")) !== tool) await this.click(`#tools [value=${tool}]`);
    const points = [];
    for (const cell of cells) points.push(await this.cell(...cell));
    await this.driver.drag(...points);
  }

  /** @param {string[]} chords */
  async press(...chords) {
    for (const chord of chords) await this.driver.press(chord);
  }

  /** Types at the end of a box. @param {string} text */
  async type(text, selector = "#text") {
    await this.evaluate((selector) => {
      const box = /** @type {HTMLTextAreaElement} */ (document.querySelector(selector));
      box.focus();
      box.setSelectionRange(box.value.length, box.value.length);
    }, selector);
    await this.press(...[...text].map((key) => ({ "\n": "Enter", " ": "Space" })[key] ?? key));
  }

  /** Copies a text to the real clipboard, does something, and presses Ctrl+V. @param {string} text @param {() => Promise<void>} aim */
  async pasteByKeys(text, aim) {
    await this.evaluate((text) => {
      const source = Object.assign(document.createElement("textarea"), { id: "source", value: text });
      document.body.append(source);
      source.focus();
      source.select();
    }, text);
    await this.press("Control+c");
    await this.evaluate(() => document.getElementById("source")?.remove());
    await aim();
    await this.press("Control+v");
  }

  /** Replaces all that a box holds, at once. @param {string} text */
  fill(text, selector = "#text") {
    return this.evaluate((selector, text) => {
      const box = /** @type {HTMLTextAreaElement} */ (document.querySelector(selector));
      box.dispatchEvent(new InputEvent("beforeinput", { inputType: "insertFromPaste" }));
      box.value = text;
      for (const type of ["input", "change"]) box.dispatchEvent(new Event(type, { bubbles: true }));
    }, selector, text);
  }

  /** @param {string} text */
  async enter(text, selector = "#text") {
    await this.fill(text, selector);
    await this.settled();
  }

  /** @param {Record<string, string | Uint8Array>} files */
  drop(files, selector = "body") {
    const encoded = Object.entries(files).map(([name, content]) => [name, Buffer.from(content).toString("base64")]);
    return this.evaluate((selector, /** @type {string[][]} */ encoded) => {
      const files = encoded.map(([name, base64]) => new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      document.querySelector(selector)?.dispatchEvent(Object.assign(new Event("drop", { bubbles: true, cancelable: true }), { dataTransfer: { files } }));
    }, selector, encoded);
  }

  /** Goes Back or Forward, and waits until the page has heard of it. @param {number} steps */
  async travel(steps) {
    await this.evaluate((steps) => new Promise((resolve) => {
      window.addEventListener("popstate", () => resolve(true), { once: true });
      history.go(steps);
    }), steps);
    await this.settled();
  }

  /** What a button copies. @param {string} selector @returns {Promise<string>} */
  async copied(selector) {
    await this.click(selector);
    return this.evaluate(() => Reflect.get(window, "seen").copied);
  }

  /** The name and the text of the file that a button gives. @param {string} selector @returns {Promise<string[]>} */
  async downloaded(selector) {
    await this.click(selector);
    return this.evaluate(async () => [Reflect.get(window, "seen").savedName, await Reflect.get(window, "seen").saved.text()]);
  }
}
