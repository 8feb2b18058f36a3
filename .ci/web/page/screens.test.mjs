// Each screen at a phone's width, in both languages. If SCREENSHOTS names a folder, they are saved there.
import assert from "node:assert/strict";
import { test } from "node:test";

import { address, browserName, fromRepository, LATE_END, onPage, PHONE_WIDTH, runSolution, stackloop } from "./support.mjs";

/** @typedef {import("./tab.mjs").Tab} Tab */

/** Each goes on from the one before. @type {Record<string, (tab: Tab) => Promise<unknown>>} */
const SCREENS = {
  start: async () => {},
  async errors(tab) {
    await tab.enter("2 1\n0 0\n0 7\n1 1 1\n\n2 1\n0 0\n0 0\n0 1 1\n\nn2k1-00-11x\nn2k2-00-11r11d -> 3\n");
  },
  async refusals(tab) {
    await tab.enter("// 메모\nn1k1-0-11r");
    await tab.draw("remove", [1, 1]);
    const proofs = stackloop(`prove ${LATE_END} --cert -`).stdout;
    await tab.drop({ "증명": `${proofs.replace('"tail":4', '"tail":3')}{"version":9,"game":0}\n` });
    await tab.shows("#verifications", /✕.*✓.*✕/);
    await tab.drop({ "파일": Uint8Array.of(0x1f, 0x8b, 0, 1, 2, 3, 4, 5, 6, 7, 8) });
    await tab.shows("#notice", "파일");
  },
  async loop(tab) {
    await tab.click("#close-certificates");
    await tab.enter(fromRepository("examples/corridors.txt"));
    await tab.click("#last");
    await tab.enter("?", "#log");
  },
  async "wrong-move"(tab) {
    await tab.click("#empty-board");
    for (const [index, game] of (await tab.all("#trial-games pre")).entries()) {
      await tab.enter((await runSolution(tab, game, ["moving.reverse()", "pass"])).answer, `#trial-games li:nth-child(${index + 1}) input`);
    }
    await tab.enter((await runSolution(tab, await tab.value(), ["moving.reverse()", "pass"])).log, "#log");
    await tab.click("#comparison .bad button");
  },
  async "early-end"(tab) {
    await tab.enter(LATE_END);
    await tab.enter("state 1 0 3 2 2 1 1 2 2\nstate 2 1\n", "#log");
  },
  async "no-move-named"(tab) {
    await tab.enter("state 1 1 4 3 3 2 2 3 3\nstate 3 1 1 1 1 1 2 2 2\n", "#log");
  },
};

/** Latin words that Korean text also uses. */
const NAMES = /stackloop|stacks|stress|English|Python|Java|CSV|state|Ctrl|Shift|Space|Delete|Home|End|MB|“[^”]*”/g;

/** The texts and labels that hold English. @param {Tab} tab @returns {Promise<string[]>} */
async function englishTexts(tab) {
  /** @type {string[]} */
  const texts = await tab.evaluate(() => {
    const elements = [...document.body.querySelectorAll(":not(script, noscript, noscript *, #unsupported, #unsupported *, #encoding *, pre, pre *, code)")];
    const attributes = (/** @type {Element} */ element) => ["aria-label", "title", "placeholder"].map((name) => element.getAttribute(name));
    return elements.flatMap((element) => [...[...element.childNodes].map((node) => node.nodeValue), ...attributes(element)]).filter(Boolean);
  });
  return texts.filter((text) => /[a-z]{2}/i.test(text.replace(NAMES, "")));
}

for (const language of ["en", "ko"]) {
  test(`every screen fits a phone and its buttons fit a finger${language === "ko" ? ", and all is Korean" : ""}`, () =>
    onPage(async (tab) => {
      if (language === "ko") await tab.click("#language");
      for (const [name, reach] of Object.entries(SCREENS)) {
        await reach(tab);
        if (process.env.SCREENSHOTS) await tab.driver.page?.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.${language}.png`, fullPage: true });
        const [overflow, small] = await tab.evaluate(() => [
          document.documentElement.scrollWidth - window.innerWidth,
          [...document.querySelectorAll("button, select, input:not([type])")]
            .filter((control) => control.getClientRects().length && control.getBoundingClientRect().height < 43.5)
            .map((control) => control.outerHTML),
        ]);
        assert.ok(overflow <= 0, `${name} scrolls sideways`);
        assert.deepEqual(small, [], name);
        if (language === "ko") assert.deepEqual(await englishTexts(tab), [], name);
      }
    }, { width: PHONE_WIDTH }));
}

test("a Korean browser gets Korean, and the switch is remembered", { skip: browserName === "webkit" && "its driver cannot set the language" }, () =>
  onPage(async (tab) => {
    assert.equal(await tab.text("#answer-17837 .headline"), "1,170턴에 끝납니다");
    await tab.click("#language");
    await tab.open(address);
    assert.equal(await tab.text("#answer-17837 .headline"), "ends on turn 1170");
  }, { locale: "ko-KR" }));
