// Verifies certificates, wherever they are dropped, pasted or typed.
import { element, html } from "../../src/solutions/trace/player/dom.js";
import { Derived } from "./derived.js";
import { say } from "./language.js";
import { LIMITS, Refusal } from "./library.js";
import { button, reasonFor, signed } from "./widgets.js";

/**
 * @typedef {import("./files.js").NamedText} NamedText
 * @typedef {import("./library.js").Verification & {name: string}} NamedVerification
 */

/** Only a certificate has both a version and a game. One that is cut short is known by its start.
 * @param {string} text */
function isCertificate(text) {
  if (!/^\s*[{[]/.test(text) || !text.includes('"version"')) return false;
  try {
    return [JSON.parse(text)].flat().some((value) => value?.version !== undefined && value.game !== undefined);
  } catch {
    return /^\s*\{\s*"version"\s*:\s*\d+\s*,\s*"rules"/.test(text);
  }
}

/** Whether a text has a certificate on a line, or spread over several with its keys in any order.
 * @param {string} text */
export function holdsCertificates(text) {
  return text.includes('"version"') && [text, ...text.split(/^(?=\{)/m), ...text.split("\n")].some(isCertificate);
}

export class CertificateCheck {
  /** @type {Derived<NamedVerification[]>} */
  #verifications = new Derived(() => this.show());
  /** @type {NamedText[]} */
  #files = [];
  /** The text of the box when it was last looked at, and whether the card is about it. */
  #box = { text: "", isShown: false };
  #onOpen;

  /** @param {(game: string, rules: import("./library.js").Rules) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    html("close-certificates").addEventListener("click", () => this.open([]));
  }

  /** Verifies these in place of whatever was verified before, and brings the card into view. @param {NamedText[]} files */
  open(files) {
    this.#files = files;
    this.#box.isShown = false;
    this.show();
    html("certificates").scrollIntoView({ block: "nearest" });
  }

  /** Verifies the text of the box for as long as it holds certificates. @param {NamedText} draft */
  follow({ text, name }) {
    if (text !== this.#box.text) {
      const isShown = holdsCertificates(text);
      if (isShown || this.#box.isShown) this.#files = isShown ? [{ text, name }] : [];
      this.#box = { text, isShown };
    }
    this.show();
  }

  show() {
    const files = this.#files;
    html("certificates").hidden = files.length === 0;
    if (files.length === 0) {
      html("verifications").replaceChildren();
      return this.#verifications.clear();
    }
    const { value, error } = this.#verifications.get([files], (worker) => this.#verify(worker, files));
    html("verifications").replaceChildren(...(value?.map((one) => this.#describe(one)) ?? [error ? signed("bad", reasonFor(error)) : say.working]));
  }

  /** @param {import("./library.js").LibraryWorker} worker @param {NamedText[]} files */
  async #verify(worker, files) {
    const tooMany = new Refusal((say) => say.tooManyCertificates(LIMITS.certificates));
    if (files.reduce((count, { text }) => count + text.split('"version"').length - 1, 0) > LIMITS.certificates) throw tooMany;
    /** @type {NamedVerification[]} */
    const all = [];
    for (const { name, text } of files) {
      const onProgress = (/** @type {number} */ done) => html("verifications").replaceChildren(say.checked(all.length + done));
      // Lines that are no certificates count too, and are quick.
      const found = await worker.ask("verify", { limit: LIMITS.certificates + 1 }, text, onProgress);
      if (all.push(...found.map((one) => ({ ...one, name }))) > LIMITS.certificates) throw tooMany;
    }
    return all;
  }

  /** @param {NamedVerification} verification */
  #describe(verification) {
    const { name, line, refusal, game, rules } = verification;
    const opener = game && rules ? button(say.openGame, () => this.#onOpen(game, rules)) : "";
    return signed(refusal ? "bad" : "good",
      element("span", { class: "soft" }, `${say.place(name, line)} `),
      refusal ? `${say.refused} ${say.message(refusal)}` : say.valid(verification), " ", opener);
  }
}
