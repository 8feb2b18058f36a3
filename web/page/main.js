// Joins the sections: any change of the input stops the work under way, and starts it anew.
import { find, html } from "../../src/solutions/trace/player/dom.js";
import { beginStep, endStep, inputFromAddress, offerLink, PASTED, saveInput } from "./address.js";
import { markRules, offerRules, showAnswer, showNoAnswer } from "./answers.js";
import { CertificateCheck, holdsCertificates } from "./certificates.js";
import { Editor } from "./editor.js";
import { takeFiles } from "./files.js";
import { offerLanguages, say } from "./language.js";
import { BOTH_RULES, Library, LIMITS, Refusal, reportingFailure } from "./library.js";
import { LogCheck } from "./log.js";
import { Replay } from "./replay.js";
import { GameTable } from "./table.js";
import { TextBox } from "./text-box.js";
import { isTooLong } from "./widgets.js";

/**
 * @typedef {import("./address.js").Input} Input
 * @typedef {import("./library.js").Entry} Entry
 * @typedef {import("./library.js").Layout} Layout
 */

offerLanguages(() => {
  certificateCheck.show();
  refresh();
});

/** @type {Record<string, string>} */
const examples = JSON.parse(html("examples").textContent ?? "");
const exampleField = find("#example", HTMLSelectElement);
const progressBar = find("#progress progress", HTMLProgressElement);
const library = new Library();
const textBox = new TextBox((text) => change({ text }, { isEdit: true }));
const editor = new Editor((layout) => takeLayout(layout, { isEdit: true }));
const gameTable = new GameTable((index) => change({ index }));
const replay = new Replay((layout) => takeLayout(layout, { isEdit: false }));
const logCheck = new LogCheck((turn) => replay.openBefore(turn));
const certificateCheck = new CertificateCheck((game, rules) => change({ ...alone(game), rules }));

let input = inputFromAddress(examples["late-end"]);
/** The game that is shown. @type {Layout | undefined} */
let shownLayout;
/** The table is kept while only the rules or the shown game change.
 * @type {{text: string, name: string, table: import("./library.js").Table} | undefined} */
let tabulated;

/** @param {string} text */
function alone(text, name = PASTED) {
  return { text, name, index: 0 };
}

/** @param {Partial<Input>} changes */
function change(changes, step = { isEdit: false }) {
  beginStep(step);
  input = { ...input, ...changes };
  if ("text" in changes) html("encodings").hidden = true;
  refresh();
}

/** Makes a drawn game the input, if the library takes it as one. @param {Layout} layout @param {{isEdit: boolean}} step */
function takeLayout(layout, step) {
  library.cancel();
  const written = library.ask("write", { layout }).then(({ text }) => change(alone(text), step));
  reportingFailure(written, async (reason) => {
    await refresh();
    editor.refuse(reason);
  });
}

function refresh() {
  library.cancel();
  replay.stop();
  textBox.show(input.text);
  markRules(input.rules);
  html("switch-rules").textContent = say.switchTo(otherRules());
  showProgress(say.working);
  const shown = showInput().then(() => showProgress(undefined));
  return reportingFailure(shown, (reason) => {
    showProgress(undefined);
    showEntries([]);
    showNoGame(reason);
  });
}

function otherRules() {
  return BOTH_RULES[1 - BOTH_RULES.indexOf(input.rules)];
}

/** @param {string | undefined} words @param {number} [share] */
function showProgress(words, share) {
  html("page").setAttribute("aria-busy", `${words !== undefined}`);
  html("progress-words").textContent = words ?? "";
  if (share === undefined) progressBar.removeAttribute("value");
  else progressBar.value = share;
}

async function showInput() {
  const { text, name, rules } = input;
  if (isTooLong(text)) throw new Refusal(say.tooLong(LIMITS.bytes));
  const entries = text.trim() ? await library.ask("read", { name, rules, limit: LIMITS.games + 1 }, text) : [];
  if (entries.length > LIMITS.games) throw new Refusal(say.tooManyGames(LIMITS.games));
  showEntries(entries);
  const { game, expected } = entries[input.index] ?? {};
  if (game) await showGame(game, expected);
  else showNoGame(entries.length ? say.brokenGame : say.noGame);
  if (entries.length > 1) await showTable(entries);
}

/** @param {Entry[]} entries */
function showEntries(entries) {
  const isSeveral = entries.length > 1;
  if (input.index >= entries.length) input = { ...input, index: 0 };
  saveInput(input, entries[input.index]?.game);
  textBox.showProblems(entries);
  html("which-game").textContent = isSeveral ? say.gameOf(input.index + 1, entries.length) : "";
  // Drawing rewrites the whole text, which would lose the other games.
  html("drawing").inert = isSeveral;
  html("draw-alone").hidden = !isSeveral || !entries[input.index].game;
  if (!isSeveral || tabulated?.text !== input.text) gameTable.hide();
}

/** @param {string} game @param {string | null} expected */
async function showGame(game, expected) {
  const { rules } = input;
  const answers = await Promise.all(BOTH_RULES.map((rules) => library.ask("explain", { game, rules })));
  BOTH_RULES.forEach((each, index) => showAnswer(each, answers[index], each === rules ? expected : null));
  const { outcome, layout } = answers[BOTH_RULES.indexOf(rules)];
  document.title = `${say.briefly(outcome)} · ${rules} · stackloop`;
  editor.show((shownLayout = layout));
  logCheck.compareWith({ game, rules });
  // A code from a link is spelt out, unless someone is typing it.
  if (input.text === game && document.activeElement !== html("text")) {
    input = { ...input, text: (await library.ask("write", { layout })).text };
    textBox.show(input.text);
    saveInput(input, game);
  }
  replay.show(game, rules, await library.ask("record", { game, rules, first: null }));
}

/** @param {string} reason */
function showNoGame(reason) {
  document.title = "stackloop";
  showNoAnswer(reason);
  replay.hide();
  logCheck.compareWith(undefined);
}

/** @param {Entry[]} entries */
async function showTable(entries) {
  const { text, name, rules, index } = input;
  if (tabulated?.text !== text || tabulated.name !== name) {
    const onProgress = (/** @type {number} */ done) => showProgress(say.decided(done, entries.length), done / entries.length);
    tabulated = { text, name, table: await library.ask("tabulate", { name, rules }, text, onProgress) };
  }
  gameTable.show(entries, tabulated.table, rules, index);
}

offerLink();
offerRules((rules) => change({ rules }));
takeFiles(
  {
    open: (text, name) => (holdsCertificates(text) ? certificateCheck.open(name, text) : change(alone(text, name))),
    refuse: (reason) => textBox.refuse(reason),
  },
  logCheck,
);
html("switch-rules").addEventListener("click", () => change({ rules: otherRules() }));
html("draw-alone").addEventListener("click", () => shownLayout && takeLayout(shownLayout, { isEdit: false }));
exampleField.addEventListener("change", () => {
  change(alone(examples[exampleField.value]));
  exampleField.value = "";
});
window.addEventListener("popstate", () => {
  endStep();
  input = inputFromAddress(examples["late-end"]);
  refresh();
});
refresh();
