// A seeded mix of typing, drawing, Undo and Back. SEEDS says how many to try.
import assert from "node:assert/strict";
import { test } from "node:test";

import { onPage, stackloop } from "./support.mjs";

/** @typedef {import("./tab.mjs").Tab} Tab */

const STEPS = 45;
const PASTES = [
  "First\n2 1\n0 1\n2 0\n1 1 4\n",
  "4 4\n0 0 0 0\n0 0 0 2\n2 2 0 1\n0 0 0 1\n1 3 1 // a piece\n4 2 1\n2 3 2\n4 3 3\nanswer: -1\n",
  "n4k4-00000000-11r12r13r14r -> 1\n\nSecond\n3 2\n0 1 0\n0 0 2\n0 0 0\n1 1 1\n3 3 3\n",
  "A short row\n2 1\n0 1\n2\n1 1 4\n",
];

/** Gives whole numbers below a bound. @param {number} seed */
function randomNumbers(seed) {
  return (/** @type {number} */ bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

/** The board as it is drawn, in the judge's format. @param {Tab} tab @returns {Promise<string>} */
function drawnGame(tab, board = "#canvas") {
  return tab.evaluate((board) => {
    const all = (/** @type {string} */ selector) => /** @type {SVGElement[]} */ ([...document.querySelectorAll(`${board} ${selector}`)]);
    const rows = all(".grid").map((_, __, { length }) => Array(length).fill(0));
    for (const cell of all(":is(.red, .blue)")) rows[Number(cell.getAttribute("y")) - 1][Number(cell.getAttribute("x")) - 1] = cell.matches(".red") ? 1 : 2;
    const pieces = all(".piece").map((piece) => {
      const [column, row] = (piece.style.transform.match(/[\d.]+/g) ?? []).map(Number).map(Math.floor);
      const angle = Number(piece.firstElementChild?.getAttribute("transform")?.match(/\d+/));
      return [row, column, [0, 180, 270, 90].indexOf(angle) + 1];
    });
    return [[rows.length, pieces.length], ...rows, ...pieces].map((line) => `${line.join(" ")}\n`).join("");
  }, board);
}

/** Holds the board, the replay, the answers, the link and the certificate to what the command reads in the text.
 * @param {Tab} tab */
async function checkShown(tab) {
  const index = Number((await tab.text("#which-game")).match(/\d+/)?.[0] ?? 1);
  const text = await tab.value();
  const [header, ...lines] = stackloop("batch", text).stdout.split("\n");
  const column = (/** @type {string} */ name) => header.split(",").indexOf(name);
  const rows = lines.map((line) => line.split(",")).filter((row) => Number(row[column("index")]) === index);
  const game = rows[0]?.[column("game")];
  if (!/^n\d+k/.test(game ?? "")) {
    for (const selector of ["#cards", "#replay", "#copy-link"]) assert.ok(!(await tab.offers(selector)), selector);
    // A board with no pieces is no game, but can be drawn on.
    if (await tab.offers("#canvas")) assert.equal(await drawnGame(tab), text);
    return;
  }
  for (const board of ["#canvas", "#board"]) assert.ok(stackloop("batch", await drawnGame(tab, board)).stdout.includes(`,${game}`), board);
  assert.deepEqual(await tab.all(".judge"), rows.map((row) => row[column("judge_answer")]));
  const [link, certificate] = await tab.evaluate(async () => {
    for (const selector of ["#copy-link", ".certificate"]) /** @type {HTMLElement} */ (document.querySelector(selector)).click();
    return [Reflect.get(window, "seen").copied, await Reflect.get(window, "seen").saved.text()];
  });
  assert.ok(link.includes(`#game=${game}&`) && JSON.parse(certificate).game === game);
}

/** The words of a text, which drawing must leave alone. @param {string} text */
const notesOf = (text) => text.replace(/n\d+k\d+-\S+/g, "").match(/[a-z]+:?/gi);

for (let seed = 1; seed <= Number(process.env.SEEDS ?? 2); seed++) {
  test(`what is shown belongs to the text, and no typed text is lost, with seed ${seed}`, () =>
    onPage(async (tab) => {
      const below = randomNumbers(seed * 7919);
      /** @type {Set<string>} */
      const typed = new Set();
      const firstEntry = await tab.evaluate(() => {
        // An entry that the test can tell from the page's own shows where Back must stop.
        history.replaceState("first", "");
        return history.length;
      });

      /** @param {() => Promise<unknown>} act */
      async function typing(act) {
        await act();
        typed.add(await tab.value());
      }
      async function drawing() {
        if (!(await tab.offers("#canvas"))) return tab.click("#empty-board");
        const [size, before] = [Number(await tab.value("#size")), await tab.value()];
        const cells = Array.from({ length: 1 + below(2) }, () => /** @type {[number, number]} */ ([1 + below(size), 1 + below(size)]));
        await tab.draw(["piece", "piece", "red", "blue", "white", "remove"][below(6)], ...cells);
        assert.deepEqual(notesOf(await tab.value()), notesOf(before));
      }
      async function goingBack() {
        const canGo = await tab.evaluate((firstEntry) => history.length > firstEntry && history.state !== "first", firstEntry);
        if (canGo) await tab.travel(-1);
      }
      const actions = [
        () => typing(() => tab.fill(PASTES[below(PASTES.length)])),
        () => typing(() => tab.type(`\nnote${"abcdef"[below(6)]}`)),
        () => typing(() => tab.type("").then(() => tab.press("Backspace", "Backspace"))),
        drawing,
        drawing,
        drawing,
        () => tab.press("Control+z"),
        () => tab.press("Control+Shift+Z"),
        goingBack,
        async () => (await tab.offers("#rows tr:last-child button")) && tab.click("#rows tr:last-child button"),
      ];
      for (let step = 0; step < STEPS; step++) {
        await actions[below(actions.length)]();
        await tab.settled();
        await checkShown(tab);
      }

      const reached = await tab.evaluate(() => {
        const [undo, redo, box] = ["undo", "redo", "text"].map((id) => /** @type {HTMLButtonElement} */ (document.getElementById(id)));
        while (!redo.disabled) redo.click();
        const texts = [box.value];
        for (; !undo.disabled; texts.push(box.value)) undo.click();
        return texts;
      });
      // A run of typing, or of deleting, is one step, so a text may be the start of one that is reached.
      for (const text of typed) assert.ok(reached.some((/** @type {string} */ other) => other.startsWith(text)), text);
      assert.ok(typed.size > 0);
    }));
}
