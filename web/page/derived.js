// A result that takes time to compute, kept together with the inputs that it belongs to.
import { LibraryWorker } from "./library.js";

/** @template Value */
export class Derived {
  #worker = new LibraryWorker();
  #onSettled;
  /** @type {{inputs: unknown[], result?: {value?: Value, error?: unknown}} | undefined} */
  #latest;

  /** @param {() => void} onSettled Called when a result has come, and can be fetched with `get`. */
  constructor(onSettled) {
    this.#onSettled = onSettled;
  }

  get isPending() {
    return this.#latest !== undefined && !this.#latest.result;
  }

  /**
   * The result for these inputs, which is empty while it is being computed. Work for other inputs is
   * stopped, and its result is never given.
   * @param {unknown[]} inputs
   * @param {(worker: LibraryWorker) => Promise<Value>} compute
   * @returns {{value?: Value, error?: unknown}}
   */
  get(inputs, compute) {
    if (this.#latest?.inputs.every((input, index) => input === inputs[index])) return this.#latest.result ?? {};
    this.clear();
    const started = (this.#latest = { inputs });
    /** @param {{value?: Value, error?: unknown}} result */
    const settle = (result) => {
      if (this.#latest !== started) return;
      this.#latest = { inputs, result };
      this.#onSettled();
    };
    compute(this.#worker).then((value) => settle({ value }), (error) => settle({ error }));
    return {};
  }

  clear() {
    this.#worker.cancel();
    this.#latest = undefined;
  }
}
