// Takes files that are dropped or picked, and text that is pasted, to the section that they are for.
import { find, html } from "../../src/solutions/trace/player/dom.js";
import { holdsCertificates } from "./certificates.js";
import { PASTED } from "./drafts.js";
import { askNow, LIMITS, Refusal } from "./library.js";
import { areAlike, entriesOf, isTooLong, tooLong } from "./reading.js";
import { dismissNotice, limitPaste, notify, reasonFor } from "./widgets.js";

/**
 * @typedef {{name: string, text: string}} NamedText
 * @typedef {{games: (file: NamedText) => void, log: (text: string) => void, certificates: (files: NamedText[]) => void}} Receivers
 */

const MOST_FILES = 500;
const ANSWER_FILE = /\.(out|ans)$/i;
const encodingField = find("#encoding", HTMLSelectElement);

/** @param {File} file @param {string} encoding @returns {Promise<NamedText>} */
async function decodedFile(file, encoding) {
  try {
    if (file.size > LIMITS.bytes) throw tooLong();
    const bytes = await file.arrayBuffer().catch(() => Promise.reject(new Refusal((say) => say.unreadableFile)));
    const text = askNow("decode", { encoding, limit: LIMITS.bytes + 1 }, new Uint8Array(bytes));
    if (isTooLong(text)) throw tooLong();
    return { name: file.name, text };
  } catch (error) {
    throw new Refusal(() => `${file.name}: ${reasonFor(error)}`);
  }
}

/** One text with the games of several files, each under its name. The answer in `NAME.out` goes below
 * the one game of `NAME.in`. Files are refused if joining them would change what any of them says.
 * @param {NamedText[]} files @returns {NamedText} */
function joinedFiles(files) {
  if (files.length === 1) return files[0];
  const stem = (/** @type {NamedText} */ { name }) => name.replace(/\.[^.]*$/, "");
  const cannotJoin = new Refusal((say) => say.cannotJoin);
  const inputs = files.filter((file) => !ANSWER_FILE.test(file.name) || !files.some((other) => stem(other) === stem(file) && !ANSWER_FILE.test(other.name)));
  const parts = inputs.sort((one, other) => one.name.localeCompare(other.name, "en", { numeric: true })).map((file) => {
    const answers = files.filter((other) => !inputs.includes(other) && stem(other) === stem(file)).map(({ text }) => text.trim());
    const entries = entriesOf(file.text, file.name);
    if (answers.length === 0) return { text: `// ${file.name}\n${file.text.trimEnd()}\n`, entries };
    if (entries.length !== 1 || answers.some((answer) => answer !== answers[0])) throw cannotJoin;
    const expected = entries[0].game ? [answers[0], answers[0]] : [null, null];
    return { text: `// ${file.name}\n${file.text.trimEnd()}\n-> ${answers[0]}\n`, entries: [{ ...entries[0], expected }] };
  });
  const text = parts.map((part) => part.text).join("\n");
  if (!areAlike(entriesOf(text, PASTED), parts.flatMap((part) => part.entries))) throw cannotJoin;
  return { name: PASTED, text };
}

/** @param {File[]} files @param {Receivers} receivers @param {"games" | "log"} kind What a file is if it holds no certificates. */
async function openFiles(files, receivers, kind, encoding = "utf-8") {
  dismissNotice();
  try {
    if (files.length > MOST_FILES) throw new Refusal((say) => say.tooManyFiles(MOST_FILES));
    const texts = await Promise.all(files.map((file) => decodedFile(file, encoding)));
    const certificates = texts.filter(({ text }) => holdsCertificates(text));
    const others = texts.filter((file) => !certificates.includes(file));
    if (certificates.length > 0) receivers.certificates(certificates);
    if (others.length === 0) return;
    if (kind === "log" && others.length > 1) throw new Refusal((say) => say.oneLog);
    if (kind === "log") return receivers.log(others[0].text);
    receivers.games(joinedFiles(others));
    html("encodings").hidden = encoding === "utf-8" && !others.some(({ text }) => text.includes("\ufffd"));
    encodingField.value = encoding;
    encodingField.onchange = () => openFiles(files, receivers, kind, encodingField.value);
  } catch (error) {
    notify("bad", reasonFor(error));
  }
}

/** Certificates are verified wherever they come. A file that is dropped on the log's section is a log.
 * Any other file holds games, and a game that is pasted outside all boxes is opened like one.
 * @param {Receivers} receivers */
export function takeFiles(receivers) {
  for (const kind of /** @type {const} */ (["games", "log"])) {
    const picker = find(`#pick-${kind}`, HTMLInputElement);
    html(`open-${kind}`).addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files?.length) openFiles([...picker.files], receivers, kind);
      picker.value = "";
    });
  }
  /** @param {Event} event @param {string} text */
  function takeCertificates(event, text) {
    if (event.defaultPrevented || !holdsCertificates(text)) return;
    event.preventDefault();
    receivers.certificates([{ name: PASTED, text }]);
  }
  document.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    limitPaste(event);
    takeCertificates(event, text);
    const isInBox = document.activeElement?.matches("textarea, input:not([type])");
    if (!event.defaultPrevented && !isInBox && askNow("pick", { index: 0 }, text)) receivers.games({ name: PASTED, text });
  }, { capture: true });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return takeCertificates(event, event.dataTransfer?.getData("text") ?? "");
    event.preventDefault();
    const isLog = event.target instanceof Node && html("log-check").contains(event.target);
    openFiles([...event.dataTransfer.files], receivers, isLog ? "log" : "games");
  });
}
