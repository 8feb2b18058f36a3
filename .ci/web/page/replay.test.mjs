// Every control of the replay works from any turn.
import assert from "node:assert/strict";
import { test } from "node:test";

import { fromRepository, LATE_END, onPage, stackloop } from "./support.mjs";

/** @typedef {import("./tab.mjs").Tab} Tab */

/** @param {Tab} tab @param {string} turn */
async function goToTurn(tab, turn) {
  await tab.type(`${turn}\n`, "#turn");
}

/** Clicks some controls, each with what the clock must then say. @param {Tab} tab @param {string[][]} steps */
async function steer(tab, ...steps) {
  for (const [control, clock] of steps) {
    await tab.click(control);
    await tab.shows("#clock", new RegExp(`^${clock}$`));
  }
}

test("the replay reaches any turn, and its state can be a new start", () =>
  onPage(async (tab) => {
    await goToTurn(tab, "1,000");
    await tab.press("ArrowRight");
    assert.equal(await tab.text("#clock"), "Turn 1,001, piece 1");
    await tab.click("#new-start");
    await tab.becomes(stackloop(`trace --rules 17837 --format codes --turns 1000 ${LATE_END}`).stdout.trim());
    assert.equal(await tab.text("#answer-17837 .judge"), "170");
    await goToTurn(tab, "171");
    await tab.shows("#no-such-turn", "The game ends on turn 170, so it has no turn 171.");
  }));

test("a loop goes on past its proof, and the controls lead back from far away", () =>
  onPage(async (tab) => {
    await tab.enter(fromRepository("examples/corridors.txt"));
    await steer(tab, ["#last", "Turn 22, piece 10"], ["#next-move", "Turn 23, piece 1"], ["#next-turn", "Turn 23, piece 10"]);
    await goToTurn(tab, "5544000000000000001");
    await tab.shows("#clock", "Turn 5,544,000,000,000,000,001, piece 10");
    await tab.fill("0", "#slider");
    await tab.shows("#clock", "Turn 5,543,999,999,999,999,500, piece 10");
    await tab.fill("0", "#slider");
    await steer(tab, ["#previous-turn", "Turn 5,543,999,999,999,998,998, piece 10"], ["#previous-move", "Turn 5,543,999,999,999,998,998, piece 9"]);
    assert.ok(await tab.offers("#cycle"));
    await tab.click("#cycle");
    assert.match(await tab.text("#milestone"), /^The cycle starts here/);
    for (const [control, clock] of [["#first", "Start"], ["#last", "Turn 22, piece 10"]]) {
      await goToTurn(tab, "90000");
      await tab.shows("#clock", "Turn 90,000");
      await steer(tab, [control, clock]);
    }
    await tab.fill("60", "#speed");
    await tab.click("#play");
    await tab.shows("#clock", /Turn (2[4-9]|[3-9]\d|\d{3}),/);
  }));

test("a long game has no gap between its opening and its end, and a far jump shows that it is under way", () =>
  onPage(async (tab) => {
    await tab.enter(fromRepository("reports/records/17837-n12-k4-longest-game.txt"));
    await goToTurn(tab, "500");
    await steer(tab, ["#next-move", "Turn 501, piece 1"]);
    const waiting = await tab.evaluate(() => {
      const field = /** @type {HTMLInputElement} */ (document.getElementById("turn"));
      field.value = "1500000";
      field.dispatchEvent(new Event("change"));
      return document.querySelector("#seeking:not([hidden])")?.textContent?.trim();
    });
    assert.equal(waiting, "Playing up to turn 1,500,000…");
    await tab.shows("#clock", "Turn 1,500,000, piece 4");
    assert.ok(!(await tab.offers("#seeking")));
    await steer(tab, ["#last", "Turn 1,896,894, piece \\d"], ["#next-turn", "Turn 1,896,894, piece \\d"], ["#first", "Start"]);
  }));

test("the keys work without a click and under a Korean layout, and the place outlasts Back, notes and the language", () =>
  onPage(async (tab) => {
    await tab.press("ArrowRight", "ArrowRight");
    await tab.becomes(LATE_END, 17837, "&turn=1&piece=2");
    await tab.evaluate(() => document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ㅎ", code: "KeyG", bubbles: true })));
    assert.equal(await tab.evaluate(() => document.activeElement?.id), "turn");
    await tab.press("7", "Enter");
    await tab.click("#switch-rules");
    await tab.shows("#clock", "Start");
    await tab.travel(-1);
    await tab.shows("#clock", "Turn 7, piece 4");
    await tab.type("note");
    await tab.press("ArrowLeft");
    await tab.click("#language");
    assert.equal(await tab.text("#clock"), "7턴, 4번 말");
  }));
