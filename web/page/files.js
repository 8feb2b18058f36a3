// Takes files that are dropped or picked, and gives their text.
import { find, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { Library, LIMITS, Refusal, reportingFailure } from "./library.js";
import { isTooLong } from "./widgets.js";

/** @typedef {{open: (text: string, name: string) => void, refuse: (reason: string) => void}} Receiver */

const fileLibrary = new Library();
const encodingField = find("#encoding", HTMLSelectElement);

/** @param {File} file @param {string} encoding */
async function textOf(file, encoding) {
  if (file.size > LIMITS.bytes) throw new Refusal(say.tooLong(LIMITS.bytes));
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = await fileLibrary.ask("decode", { encoding, limit: LIMITS.bytes + 1 }, bytes);
  if (isTooLong(text)) throw new Refusal(say.tooLong(LIMITS.bytes));
  return text;
}

/** @param {File[]} files @param {Receiver} receiver @param {boolean} offersEncodings */
function openFiles(files, receiver, offersEncodings, encoding = "utf-8") {
  if (files.length > 1) return receiver.refuse(say.oneFile);
  const [file] = files;
  const opened = textOf(file, encoding).then((text) => {
    receiver.open(text, file.name);
    if (!offersEncodings) return;
    html("encodings").hidden = encoding === "utf-8" && !text.includes("\ufffd");
    encodingField.value = encoding;
    encodingField.onchange = () => openFiles(files, receiver, true, encodingField.value);
  });
  reportingFailure(opened, (reason) => receiver.refuse(`${file.name}: ${reason}`));
}

/** A file that is dropped on the log's section is a log. Any other holds games or certificates.
 * @param {Receiver} games @param {Receiver} logs */
export function takeFiles(games, logs) {
  for (const [name, receiver] of Object.entries({ games, logs })) {
    const picker = find(`#pick-${name}`, HTMLInputElement);
    html(`open-${name}`).addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      if (picker.files?.length) openFiles([...picker.files], receiver, receiver === games);
      picker.value = "";
    });
  }
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  document.addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    const isLog = event.target instanceof Node && html("log-check").contains(event.target);
    openFiles([...event.dataTransfer.files], isLog ? logs : games, !isLog);
  });
}
