// Runs the library off the page's thread. It is sent the compiled module, and then requests.
import { connect } from "./connection.js";

/** Progress is passed on no more often than this. */
const PROGRESS_MILLISECONDS = 100;
let lastProgress = 0;
/** @type {ReturnType<typeof connect>} */
let runRequest;

/** @param {number} done */
function passProgress(done) {
  if (performance.now() - lastProgress < PROGRESS_MILLISECONDS) return;
  lastProgress = performance.now();
  self.postMessage({ done });
}

self.addEventListener("message", ({ data }) => {
  if (data instanceof WebAssembly.Module) runRequest = connect(data, passProgress);
  else self.postMessage(runRequest(data.request, data.body));
});
