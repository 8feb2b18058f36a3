// The JavaScript end of ../src/lib.rs: passes requests to the WebAssembly library, and replies back.

/** @typedef {{memory: WebAssembly.Memory, request_buffer: (length: number) => number, respond: () => void}} Exports */

/**
 * Starts an instance of the library, and gives a function that runs one request on it. That function
 * returns the last message, which holds a `reply` or an `error`.
 * @param {WebAssembly.Module} module
 * @param {(done: number) => void} [onProgress]
 * @returns {(request: object, body?: string | Uint8Array) => any}
 */
export function connect(module, onProgress) {
  let last = {};
  /** @param {number} pointer @param {number} length */
  const bytesAt = (pointer, length) => new Uint8Array(library.memory.buffer, pointer >>> 0, length);
  /** @param {number} pointer @param {number} length */
  function send(pointer, length) {
    const message = JSON.parse(new TextDecoder().decode(bytesAt(pointer, length)));
    if ("done" in message) onProgress?.(message.done);
    else last = message;
  }
  const library = /** @type {Exports} */ (new WebAssembly.Instance(module, { page: { send } }).exports);

  return (request, body = "") => {
    const head = new TextEncoder().encode(`${JSON.stringify(request)}\n`);
    const bytes = typeof body === "string" ? new TextEncoder().encode(body) : body;
    const length = head.length + bytes.length;
    const buffer = bytesAt(library.request_buffer(length), length);
    buffer.set(head);
    buffer.set(bytes, head.length);
    library.respond();
    return last;
  };
}
