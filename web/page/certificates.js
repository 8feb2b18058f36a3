// Verifies a file of certificates.
import { element, html } from "../../src/solutions/trace/player/dom.js";
import { say } from "./language.js";
import { Library, LIMITS, Refusal, reportingFailure } from "./library.js";
import { button, signed } from "./widgets.js";

/** Of the files that the command writes, only certificates open with a brace and a version. @param {string} text */
export const holdsCertificates = (text) => /^\s*\{[^}]*"version"\s*:/.test(text);

export class CertificateCheck {
  #library = new Library();
  #onOpen;
  /** @type {import("./library.js").Verification[]} */
  #verifications = [];

  /** @param {(game: string, rules: import("./library.js").Rules) => void} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    html("close-certificates").addEventListener("click", () => {
      this.#library.cancel();
      html("certificates").hidden = true;
    });
  }

  /** @param {string} name @param {string} text */
  open(name, text) {
    /** @param {Node | string} content */
    const tell = (content) => html("verifications").replaceChildren(content);
    this.#library.cancel();
    this.#verifications = [];
    tell(say.working);
    html("certificates-name").textContent = name;
    html("certificates").hidden = false;
    html("certificates").scrollIntoView({ block: "nearest" });
    reportingFailure(this.#verify(text, (done) => tell(say.checked(done))), (reason) => tell(signed("bad", reason)));
  }

  /** Words the findings again, in the present language. */
  show() {
    if (this.#verifications.length) html("verifications").replaceChildren(...this.#verifications.map((one) => this.#describe(one)));
  }

  /** @param {string} text @param {(done: number) => void} onProgress */
  async #verify(text, onProgress) {
    if (text.split('"version"').length - 1 > LIMITS.certificates) throw new Refusal(say.tooManyCertificates(LIMITS.certificates));
    // Lines that are no certificates count too, and are quick.
    const found = await this.#library.ask("verify", { limit: LIMITS.certificates + 1 }, text, onProgress);
    if (found.length > LIMITS.certificates) throw new Refusal(say.tooManyCertificates(LIMITS.certificates));
    this.#verifications = found;
    this.show();
  }

  /** @param {import("./library.js").Verification} verification */
  #describe(verification) {
    const { line, error, refusal, game, rules } = verification;
    const place = line ? element("span", { class: "soft" }, `${say.line(line)} `) : "";
    const fault = error ?? refusal;
    const opener = game && rules ? button(say.openGame, () => this.#onOpen(game, rules)) : "";
    return signed(fault ? "bad" : "good", place, fault ? `${say.refused} ${fault}` : say.valid(verification), " ", opener);
  }
}
