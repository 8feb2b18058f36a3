// Joins the sections. The current draft's text and the rule set are the only state: every change
// ends in `render`, which derives all that is shown from them.
import { find, html, keyOf } from "../../src/solutions/trace/player/dom.js";
import { AddressBar, linkTo, readAddress } from "./address.js";
import { awaitAnswers, showAnswers, showNoAnswer } from "./answers.js";
import { CertificateCheck } from "./certificates.js";
import { Derived } from "./derived.js";
import { draftOf, Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { resized } from "./edits.js";
import { takeFiles } from "./files.js";
import { offerLanguages, say } from "./language.js";
import { BOTH_RULES, otherRules } from "./library.js";
import { LogCheck } from "./log.js";
import { readDraft, textOfGame } from "./reading.js";
import { Replay } from "./replay.js";
import { CannotRewrite, rewritten, textOfLayout, withGameAdded } from "./rewrite.js";
import { GameTable } from "./table.js";
import { TextBox } from "./text-box.js";
import { TRIALS, Trials } from "./trials.js";
import { button, copy, dismissNotice, notify, reasonFor } from "./widgets.js";

/**
 * @typedef {import("./drafts.js").Draft} Draft
 * @typedef {import("./library.js").Layout} Layout
 * @typedef {import("./library.js").Rules} Rules
 */

offerLanguages(() => {
  dismissNotice();
  render();
});

/** @type {Record<string, string>} */
const examples = JSON.parse(html("examples").textContent ?? "");
const firstExample = () => draftOf(examples["late-end"], "page");
const drafts = new Drafts(firstExample());
/** @type {Rules} */
let rules = 17837;
let reading = readDraft(drafts.current);

/** The answer and the recording of the picked game, under each rule set.
 * @type {Derived<{answer: import("./library.js").Answer, recording: import("./library.js").Recording}[]>} */
const decided = new Derived(render);
/** @type {Derived<import("./library.js").Table>} */
const tabulated = new Derived(render);

const addressBar = new AddressBar(visit);
const textBox = new TextBox(type);
const editor = new Editor(draw);
const gameTable = new GameTable(pickGame);
const replay = new Replay((layout) => open(draftOf(textOfLayout(layout), "drawing")), showAddress);
const trials = new Trials(openGame);
const logCheck = new LogCheck({ onChange: render, onShow: (place) => replay.open(place), onOpen: openGame });
const certificateCheck = new CertificateCheck(openGame);

/** Makes a change that the user asked for, as a step for Back. @param {{isEdit: boolean}} step @param {() => void} action */
function change(step, action) {
  const { text } = drafts.current;
  addressBar.beginStep(step);
  dismissNotice();
  replay.place = undefined;
  action();
  if (drafts.current.text !== text) html("encodings").hidden = true;
  render();
}

/** @param {string} text @param {unknown} gesture */
function type(text, gesture) {
  change({ isEdit: true }, () => drafts.add(draftOf(text, "user", drafts.current.name, reading.index), gesture));
}

/** @param {Layout} layout @param {unknown} gesture */
function draw(layout, gesture) {
  try {
    const text = rewritten(drafts.current, reading, layout);
    change({ isEdit: true }, () => drafts.add(draftOf(text, "drawing", drafts.current.name, reading.index), gesture));
  } catch (error) {
    const way = error instanceof CannotRewrite ? button(say.drawAlone, () => open(draftOf(textOfLayout(layout), "drawing"))) : "";
    editor.refuse(reasonFor(error), way);
  }
}

function undo() {
  change({ isEdit: true }, () => drafts.undo());
}

function redo() {
  change({ isEdit: true }, () => drafts.redo());
}

/** Replaces the whole text, and says so if the user had put work into it. @param {Draft} draft */
function open(draft) {
  const { author, text } = drafts.current;
  change({ isEdit: false }, () => drafts.add(draft));
  if (author !== "page" && text.trim() && !draft.text.startsWith(text.trimEnd())) notify("doubt", say.replaced, " ", button(say.undo, undo));
}

/** Shows a game that the page offers. It goes below the user's own text, if it is not there already.
 * @param {string} game */
function openGame(game, gameRules = rules) {
  const { current } = drafts;
  const index = reading.entries.findIndex((entry) => entry.game === game);
  rules = gameRules;
  if (index >= 0) return pickGame(index);
  const longer = current.author !== "page" && reading.entries.length > 0 && withGameAdded(current, reading, game);
  open(longer ? draftOf(longer, "drawing", current.name, reading.entries.length) : draftOf(textOfGame(game), "page"));
}

/** @param {number} index */
function pickGame(index) {
  change({ isEdit: false }, () => (drafts.current.index = index));
}

/** @param {Rules} picked */
function pickRules(picked) {
  change({ isEdit: false }, () => (rules = picked));
}

/** Shows what an address names, with the text that its game last had here. The text before it stays
 * within reach of Undo. @param {import("./address.js").Address} address */
function visit(address) {
  const linked = draftOf(address.game, "page");
  const isCode = readDraft(linked).game === address.game;
  const unseen = isCode ? draftOf(textOfGame(address.game), "page") : address.game ? linked : firstExample();
  const draft = (location.hash && drafts.lastShowing(address.game)) || unseen;
  if (draft.text === drafts.current.text) drafts.current.index = draft.index;
  else drafts.add(draft);
  rules = address.rules;
  replay.place = address.place ?? { turn: "0" };
  dismissNotice();
  render();
}

function render() {
  const draft = drafts.current;
  reading = readDraft(draft);
  const { entries, index, game, layout } = reading;
  draft.shown[game ?? ""] = index;

  textBox.show(draft, entries);
  editor.show(layout);
  certificateCheck.follow(draft);
  renderControls();
  renderTable();
  const outcome = renderGame();
  trials.show(rules, game);
  const known = [...BOTH_RULES.flatMap((each) => TRIALS[each].games), ...entries.flatMap((entry) => entry.game ?? [])];
  replay.markWrong(logCheck.show({ game, rules, endsInFirstTurn: outcome?.endTurn === "1" }, known));
  html("page").setAttribute("aria-busy", `${decided.isPending || tabulated.isPending || logCheck.isPending}`);
  showAddress();
}

function renderControls() {
  const { entries, index, game } = reading;
  html("undo").toggleAttribute("disabled", !drafts.canUndo);
  html("redo").toggleAttribute("disabled", !drafts.canRedo);
  html("copy-link").toggleAttribute("disabled", !game);
  html("link-note").textContent = game ? "" : say.noLink;
  html("which-game").textContent = entries.length > 1 ? say.gameOf(index + 1, entries.length) : "";
  html("switch-rules").textContent = say.switchTo(otherRules(rules));
  for (const label of document.querySelectorAll(".under")) label.textContent = say.under(rules);
  for (const choice of document.querySelectorAll(`[data-rules="${rules}"]`)) /** @type {HTMLInputElement} */ (choice).checked = true;
  if (!tabulated.isPending) showProgress(say.working);
}

/** @param {string} words @param {number} [share] */
function showProgress(words, share) {
  const bar = find("#progress progress", HTMLProgressElement);
  html("progress-words").textContent = words;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

function renderTable() {
  const [{ entries, index }, { text, name }] = [reading, drafts.current];
  if (entries.length <= 1) {
    tabulated.clear();
    return gameTable.hide();
  }
  const onProgress = (/** @type {number} */ done) => showProgress(say.decided(done, entries.length), done / entries.length);
  const { value, error } = tabulated.get([text, name], (worker) => worker.ask("tabulate", { name }, text, onProgress));
  if (value) gameTable.show(entries, value, rules, index);
  else if (error) gameTable.hide(reasonFor(error));
  else gameTable.withdraw();
}

/** @param {import("./library.js").LibraryWorker} worker @param {string} game */
function decide(worker, game) {
  return Promise.all(BOTH_RULES.map(async (rules) => {
    const [answer, recording] = await Promise.all([worker.ask("explain", { game, rules }), worker.ask("record", { game, rules })]);
    return { answer, recording };
  }));
}

/** Shows the answers and the replay, and gives the outcome under the picked rules once it is known. */
function renderGame() {
  const { entries, index, game, layout } = reading;
  if (!game) decided.clear();
  const { value, error } = game ? decided.get([game], (worker) => decide(worker, game)) : { value: undefined, error: reading.error };
  const picked = value?.[BOTH_RULES.indexOf(rules)];
  document.title = picked ? `${say.briefly(picked.answer.outcome)} · ${rules} · stackloop` : "stackloop";
  if (game && value && picked) {
    showAnswers(value.map(({ answer }) => answer), entries[index].expected, rules);
    replay.show({ game, rules, recording: picked.recording });
  } else if (game && !error) {
    awaitAnswers();
    replay.withdraw();
  } else {
    showNoAnswer(error ? reasonFor(error) : layout ? say.noPieces : entries.length ? say.brokenGame : say.noGame);
    replay.hide();
  }
  return picked?.answer.outcome;
}

function currentAddress() {
  const { place } = replay;
  return { game: reading.game ?? "", rules, place: place?.turn === "0" ? undefined : place };
}

function showAddress() {
  addressBar.show(currentAddress());
}

/** Undo and Redo work anywhere, except in the other boxes, which keep the browser's own. @param {KeyboardEvent} event */
function pressUndoKeys(event) {
  const key = keyOf(event);
  const isInOtherBox = event.target instanceof Element && event.target.matches("#log, input:not([type])");
  if (!(event.ctrlKey || event.metaKey) || event.altKey || isInOtherBox || (key !== "z" && !(key === "y" && event.ctrlKey))) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

takeFiles({
  games: ({ text, name }) => open(draftOf(text, "user", name)),
  log: (text) => logCheck.open(text),
  certificates: (files) => certificateCheck.open(files),
});
document.addEventListener("keydown", pressUndoKeys);
// A menu, or shaking a phone, asks for Undo without a key.
html("text").addEventListener("beforeinput", (event) => {
  const action = { historyUndo: undo, historyRedo: redo }[event.inputType];
  if (action) event.preventDefault();
  action?.();
});
html("undo").addEventListener("click", undo);
html("redo").addEventListener("click", redo);
html("copy-link").addEventListener("click", () => copy(linkTo(currentAddress()), html("copy-link")));
html("to-why").addEventListener("click", () => html("why-wrong").scrollIntoView());
html("switch-rules").addEventListener("click", () => pickRules(otherRules(rules)));
for (const each of BOTH_RULES) {
  for (const choice of document.querySelectorAll(`[data-rules="${each}"]`)) choice.addEventListener("change", () => pickRules(each));
}
html("empty-board").addEventListener("click", () => {
  open(draftOf(textOfLayout(resized({ colours: [], places: [] }, reading.layout?.colours.length ?? 4)), "page"));
});
const exampleField = find("#example", HTMLSelectElement);
exampleField.addEventListener("change", () => {
  open(draftOf(examples[exampleField.value], "page"));
  exampleField.value = "";
});
visit(readAddress());
