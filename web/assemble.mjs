// Joins the library and the page's files into one: node assemble.mjs LIBRARY.wasm OUTPUT.html
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { connect } from "./page/connection.js";
import { trialSets } from "./trials.mjs";

const IMPORT = /^import .* from "(.*)";\n/gm;
const EXAMPLES = {
  "late-end": "../examples/late-end.txt",
  corridors: "../examples/corridors.txt",
  "long-period": "../examples/long-period.txt",
  record: "../reports/records/17837-n12-k4-longest-game.txt",
};

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** A module after all that it imports, each once, as one script with no imports or exports.
 * @param {URL} url @param {Set<string>} joined @returns {string} */
function withImports(url, joined = new Set()) {
  if (joined.has(url.href)) return "";
  joined.add(url.href);
  const source = read(url.href);
  const imported = [...source.matchAll(IMPORT)].map(([, path]) => withImports(new URL(path, url), joined));
  return `${imported.join("")}\n${source.replace(IMPORT, "").replace(/^export /gm, "")}`;
}

const [library, output] = process.argv.slice(2);
const wasm = readFileSync(library);
const script = withImports(new URL("page/main.js", import.meta.url));
/** @type {Record<string, string>} */
const fillings = {
  style: read("../src/solutions/trace/player/player.css") + read("page/page.css"),
  player: read("../src/solutions/trace/player/player.html"),
  examples: JSON.stringify(Object.fromEntries(Object.entries(EXAMPLES).map(([name, path]) => [name, read(path)]))),
  // No text of the library's may close the element that holds it.
  trials: JSON.stringify(trialSets(connect(new WebAssembly.Module(wasm)))).replaceAll("<", "\\u003c"),
  worker: withImports(new URL("page/worker.js", import.meta.url)),
  script,
  scriptHash: `sha256-${createHash("sha256").update(script).digest("base64")}`,
  library: gzipSync(wasm, { level: 9 }).toString("base64"),
};
writeFileSync(output, read("page/page.html").replace(/\{\{(\w+)\}\}/g, (_, name) => fillings[name]));
