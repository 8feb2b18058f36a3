// Calls the library: at once for quick requests, and in a worker for those that play games.
// The requests are those of ../src/requests.rs.
import { html } from "../../src/solutions/trace/player/dom.js";
import { connect } from "./connection.js";

/**
 * @typedef {17780 | 17837} Rules
 * @typedef {import("../../src/solutions/trace/player/recording.js").Recording} Recording
 * @typedef {{colours: number[][], places: import("../../src/solutions/trace/player/board.js").Placement[]}} Layout
 * @typedef {string | Record<string, any>} Variant A value of a Rust enum: its kind, or `{kind: values}`.
 * @typedef {{english: string, type: string, value: Variant}} Message A message, with the enum that it was worded from.
 * @typedef {Message & {line: number | null, excerpt: string[] | null, hint: Message | null, isUndecoded: boolean}} ReadError
 * @typedef {{game: string | null, error: ReadError | null, expected: (string | null)[], warnings: (Message | ReadError)[]}} Entry
 *   A game of a text. It has an expected answer, or none, for each rule set.
 * @typedef {{endTurn?: string | null, tail?: string | null, period?: string | null}} Turns
 * @typedef {Turns & {answer: string | null}} Outcome
 * @typedef {{rows: (Outcome | null)[][], csv: string}} Table
 * @typedef {{headline: string, reasons: string[], cycle: import("../../src/solutions/trace/player/recording.js").Cycle | null}} Explanation
 * @typedef {{outcome: Outcome, explanation: Explanation, certificate: string | null}} Answer
 * @typedef {Turns & {line?: number, game?: string, rules?: Rules, claim?: string, refusal: Message | null}} Verification
 *
 * @typedef {object} Calls The settings and the reply of each request.
 * @property {[{encoding: string, limit: number}, string]} decode
 * @property {[{name: string, limit: number}, Entry[]]} read
 * @property {[{index: number}, string | null]} pick
 * @property {[{game: string}, Layout]} draw
 * @property {[{layout: Layout}, {text: string, game: string}]} write
 * @property {[{name: string}, Table]} tabulate
 * @property {[{game: string, rules: Rules}, Answer]} explain
 * @property {[{game: string, rules: Rules, first?: string, last?: string}, Recording]} record
 * @property {[{game: string, rules: Rules}, import("./findings.js").Comparison]} compare
 * @property {[{candidates: [game: string, rules: Rules][]}, number | null]} identify
 * @property {[{limit: number}, Verification[]]} verify
 * @property {[null, [language: string, line: string][]]} logging
 */

/** @type {Rules[]} */
export const BOTH_RULES = [17780, 17837];
/** Past these, the page refuses at once. */
export const LIMITS = { bytes: 1_000_000, games: 5000, certificates: 200 };

/** @param {Rules} rules */
export const otherRules = (rules) => BOTH_RULES[1 - BOTH_RULES.indexOf(rules)];

/** The work was stopped, since its input has changed. */
export class Cancelled extends Error {}

/** Why something cannot be done, in a form that can be worded in either language. */
export class Refusal extends Error {
  /** @param {(say: import("./english.js").Words) => string} words @param {Variant} [kind] As the library gave it. */
  constructor(words, kind) {
    super();
    this.words = words;
    this.kind = kind;
  }
}

/** The reply in the library's last message, or else its error. @param {{reply: any} | {error: Message}} message */
function replyOf(message) {
  if ("error" in message) throw new Refusal((say) => say.message(message.error), message.error.value);
  return message.reply;
}

async function compileLibrary() {
  const gzipped = Uint8Array.from(atob(html("library").textContent ?? ""), (byte) => byte.charCodeAt(0));
  const bytes = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(bytes).arrayBuffer());
}

const compiledLibrary = await compileLibrary().catch((error) => {
  html("unsupported").hidden = false;
  throw error;
});
const workerAddress = URL.createObjectURL(new Blob([html("worker").textContent ?? ""], { type: "text/javascript" }));
/** @type {ReturnType<typeof connect> | undefined} */
let ownInstance;

/**
 * Runs a request on the page's own thread. Texts are read this way, so that the board never lags behind one.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {Calls[Name][0]} settings
 * @param {string | Uint8Array} body The text or the file that the request is about.
 * @returns {Calls[Name][1]}
 */
export function askNow(name, settings, body = "") {
  // An instance that panics is left in no state to go on, so it is kept only once it has returned.
  const instance = ownInstance ?? connect(compiledLibrary);
  ownInstance = undefined;
  const message = instance({ [name]: settings }, body);
  ownInstance = instance;
  return replyOf(message);
}

/** One worker, which answers requests in order. */
export class LibraryWorker {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{resolve: (message: any) => void, reject: (error: Error) => void, onProgress?: (done: number) => void}[]} */
  #queue = [];

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Calls[Name][0]} settings
   * @param {string} body The text that the request is about.
   * @param {(done: number) => void} [onProgress]
   * @returns {Promise<Calls[Name][1]>}
   */
  ask(name, settings, body = "", onProgress = undefined) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ request: { [name]: settings }, body });
    return new Promise((resolve, reject) => this.#queue.push({ resolve, reject, onProgress })).then(replyOf);
  }

  /** Stops all that is under way. A busy worker receives no messages, so it is terminated. */
  cancel() {
    if (this.#queue.length > 0) this.#end(new Cancelled());
  }

  #start() {
    const worker = new Worker(workerAddress);
    worker.postMessage(compiledLibrary);
    worker.addEventListener("error", ({ message }) => worker === this.#worker && this.#end(new Error(message)));
    worker.addEventListener("message", ({ data }) => {
      if (worker !== this.#worker) return;
      if ("done" in data) this.#queue[0].onProgress?.(data.done);
      else this.#queue.shift()?.resolve(data);
    });
    return worker;
  }

  /** @param {Error} cause */
  #end(cause) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#queue.splice(0)) reject(cause);
  }
}
