// Files and certificates, wherever they are dropped or pasted.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { browserName, LATE_END, onPage, save, stackloop } from "./support.mjs";

const PROOFS = stackloop(`prove ${LATE_END} --cert -`).stdout;
const FORGED = PROOFS.split("\n")[0].replace('"tail":4', '"tail":3');

/** The certificates as `jq -S` prints them. @param {number} [indent] */
function withSortedKeys(indent) {
  const sorted = (/** @type {string} */ line) => Object.fromEntries(Object.entries(JSON.parse(line)).sort());
  return PROOFS.trim().split("\n").map((line) => `${JSON.stringify(sorted(line), null, indent)}\n`).join("");
}

test("dropped files are read as people save them, and a refusal is in view", () =>
  onPage(async (tab) => {
    await tab.drop({ "a.txt.gz": gzipSync(Buffer.from("\ufeff2 1\r\n0 1\r\n2 0\r\n1 1 4\r\n", "utf16le")) });
    await tab.becomes("n2k1-3i-11d");
    // These bytes are "답", which means "answer", in CP949.
    await tab.drop({ "b.txt": Buffer.from("n2k1-00-11r\n\xb4\xe4: 7\n", "latin1") });
    await tab.becomes("n2k1-00-11r");
    await tab.fill("cp949", "#encoding");
    await tab.shows("#answer-17837 .expected", "expects 7, which is wrong");

    await tab.pointIn("#limits");
    await tab.drop({ "small.gz": gzipSync(" ".repeat(50_000_000)) });
    await tab.shows("#notice", "small.gz: The page takes at most 1,000,000 bytes");
    assert.ok(await tab.evaluate(() => {
      const { top, bottom } = /** @type {Element} */ (document.getElementById("notice")).getBoundingClientRect();
      return top >= 0 && bottom <= window.innerHeight;
    }));
  }));

test("several files become one text, unless joining them would change what they say", () =>
  onPage(async (tab) => {
    await tab.drop({ "10.in": `${LATE_END}\n`, "2.ans": "1\n", "2.in": "n4k4-00000000-11r12r13r14r\n", "10.out": "7\n", "proofs.json": PROOFS });
    await tab.shows("#summary", "2 games. Of 2 expected answers, 1 is wrong");
    const joined = `// 2.in\nn4k4-00000000-11r12r13r14r\n-> 1\n\n// 10.in\n${LATE_END}\n-> 7\n`;
    assert.equal(await tab.value(), joined);
    await tab.shows("#verifications", /proofs.json, line 1: Valid.*line 2: Valid/);
    // Below another game, the count of games would be taken for that game's answer.
    await tab.drop({ "a.txt": "2 1\n0 0\n0 0\n1 1 1\n", "b.txt": "1\n2 1\n0 0\n0 0\n1 1 1\n" });
    await tab.shows("#notice", "cannot be joined");
    assert.equal(await tab.value(), joined);
  }));

test("certificates are known by parsing, and never replace the text", () =>
  onPage(async (tab) => {
    const text = await tab.value();
    for (const [indent, target] of /** @type {const} */ ([[undefined, "body"], [2, "#log"]])) {
      await tab.drop({ [`sorted-${indent}.json`]: withSortedKeys(indent) }, target);
      await tab.shows("#verifications .good:last-child", new RegExp(`sorted-${indent}.*Valid: under 17837 the game ends on turn 1170\\.`));
    }
    for (const target of ["#text", "#log"]) {
      await tab.drop({ "good.json": PROOFS });
      await tab.shows("#verifications", "Valid");
      await tab.pasteByKeys(FORGED, () => tab.click(target));
      await tab.shows("#verifications .bad", "pasted, line 1: Refused: the claim");
      assert.deepEqual(await tab.all("#verifications .good"), []);
    }
    assert.deepEqual([await tab.value(), await tab.value("#log")], [text, ""]);
    await tab.click("#verifications .bad button");
    await tab.becomes(LATE_END, 17780);

    await tab.drop({ "game.json": '{"version": 1, "board": [[0, 1], [2, 0]], "pieces": [[1, 1, 4]]}' });
    await tab.becomes("n2k1-3i-11d", 17780);
  }));

test("a certificate in the box is verified as it is edited", () =>
  onPage(async (tab) => {
    await tab.enter(PROOFS);
    await tab.shows("#verifications", /Valid.*Valid/);
    await tab.enter(FORGED);
    await tab.shows("#verifications", /^✕pasted, line 1: Refused: [^✓]*$/);
    await tab.enter(LATE_END);
    assert.ok(!(await tab.offers("#certificates")));
  }));

test("the browser's own file picker and download work", { skip: browserName !== "chromium" && "only Chromium's driver has both" }, () =>
  onPage(async ({ driver: { page } }) => {
    assert.ok(page);
    await page.setInputFiles("#pick-games", [save("a.txt", LATE_END), save("b.txt", "n2k1-3i-11d")]);
    await page.evaluate(() => Reflect.deleteProperty(HTMLAnchorElement.prototype, "click"));
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#csv")]);
    assert.equal(download.suggestedFilename(), "stackloop.csv");
  }));
