// Calls the library in a worker. The requests are those of ../src/requests.rs.
import { html } from "../../src/solutions/trace/player/dom.js";

/**
 * @typedef {17780 | 17837} Rules
 * @typedef {{colours: number[][], places: import("../../src/solutions/trace/player/board.js").Placement[]}} Layout
 * @typedef {{message: string, line: number | null, excerpt: string[] | null, hint: string | null}} ReadError
 * @typedef {{game: string | null, error: ReadError | null, expected: string | null, warnings: string[]}} Entry
 * @typedef {{endTurn?: string | null, tail?: string | null, period?: string | null}} Fate
 * @typedef {Fate & {answer: string | null}} Outcome
 * @typedef {{rows: (Outcome | null)[][], csv: string}} Table
 * @typedef {{headline: string, reasons: string[], cycle: import("../../src/solutions/trace/player/recording.js").Cycle | null}} Explanation
 * @typedef {{layout: Layout, outcome: Outcome, explanation: Explanation, certificate: string | null}} Answer
 * @typedef {{text: string, wrongTurn: number | null, isNumberedAsInput: boolean, oddLines: number[]}} Comparison
 * @typedef {Fate & {line?: number, error?: string, game?: string, rules?: Rules, claim?: string, refusal?: string | null}} Verification
 *
 * @typedef {object} Calls The settings and the reply of each request.
 * @property {[{encoding: string | null, limit: number}, string]} decode
 * @property {[{name: string, rules: Rules, limit: number}, Entry[]]} read
 * @property {[{name: string, rules: Rules}, Table]} tabulate
 * @property {[{layout: Layout}, {text: string, game: string}]} write
 * @property {[{game: string, rules: Rules}, Answer]} explain
 * @property {[{game: string, rules: Rules, first: string | null}, import("../../src/solutions/trace/player/recording.js").Recording]} record
 * @property {[{game: string, rules: Rules}, Comparison]} compare
 * @property {[{limit: number}, Verification[]]} verify
 * @property {[null, [language: string, line: string][]]} logging
 */

/** @type {Rules[]} */
export const BOTH_RULES = [17780, 17837];
/** Past these, the page refuses at once. */
export const LIMITS = { bytes: 1_000_000, games: 5000, certificates: 200 };

/** The work was stopped, since its input has changed. */
class Cancelled extends Error {}
/** The library says why it cannot do what was asked. */
export class Refusal extends Error {}

/** Waits for some work, and passes why it failed to `report`, unless it was only stopped.
 * @param {Promise<unknown>} work @param {(reason: string) => void} report */
export function reportingFailure(work, report) {
  return work.catch((error) => error instanceof Cancelled || report(error.message));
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

/** One worker, which answers requests in order. */
export class Library {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{resolve: (reply: any) => void, reject: (error: Error) => void, onProgress?: (done: number) => void}[]} */
  #waiting = [];

  /**
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Calls[Name][0]} settings
   * @param {string | Uint8Array} body The text or the file that the request is about.
   * @param {(done: number) => void} [onProgress]
   * @returns {Promise<Calls[Name][1]>}
   */
  ask(name, settings, body = "", onProgress = undefined) {
    this.#worker ??= this.#start();
    this.#worker.postMessage({ request: { [name]: settings }, body });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject, onProgress }));
  }

  /** Stops all that is under way. A worker cannot hear while it works, so it is ended. */
  cancel() {
    if (this.#waiting.length > 0) this.#end(new Cancelled());
  }

  #start() {
    const worker = new Worker(workerAddress);
    worker.postMessage(compiledLibrary);
    worker.addEventListener("error", ({ message }) => worker === this.#worker && this.#end(new Error(message)));
    worker.addEventListener("message", ({ data }) => {
      if (worker !== this.#worker) return;
      if ("done" in data) this.#waiting[0].onProgress?.(data.done);
      else if ("error" in data) this.#waiting.shift()?.reject(new Refusal(data.error));
      else this.#waiting.shift()?.resolve(data.reply);
    });
    return worker;
  }

  /** @param {Error} cause */
  #end(cause) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const { reject } of this.#waiting.splice(0)) reject(cause);
  }
}
