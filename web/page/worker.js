// Runs the library off the page's thread. It is sent the compiled module, and then requests.

/** @type {{memory: WebAssembly.Memory, request_buffer: (length: number) => number, respond: () => void}} */
let library;
/** Progress is passed on no more often than this. */
const PROGRESS_MILLISECONDS = 100;
let lastProgress = 0;

/** @param {number} pointer @param {number} length */
const bytesAt = (pointer, length) => new Uint8Array(library.memory.buffer, pointer >>> 0, length);

/** @param {number} pointer @param {number} length */
function send(pointer, length) {
  const message = JSON.parse(new TextDecoder().decode(bytesAt(pointer, length)));
  if ("done" in message) {
    if (performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
    lastProgress = performance.now();
  }
  self.postMessage(message);
}

self.addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    library = /** @type {typeof library} */ (new WebAssembly.Instance(data, { worker: { send } }).exports);
    return;
  }
  const head = new TextEncoder().encode(`${JSON.stringify(data.request)}\n`);
  const body = typeof data.body === "string" ? new TextEncoder().encode(data.body) : data.body;
  const length = head.length + body.length;
  const request = bytesAt(library.request_buffer(length), length);
  request.set(head);
  request.set(body, head.length);
  library.respond();
});
