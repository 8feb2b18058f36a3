// Every kind of message that the library has is worded in Korean. The kinds and their fields are read
// from the library's own enums, so a new or a changed one fails this test.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { KOREAN_MESSAGES, KOREAN_MISREADINGS } from "../../web/page/korean-messages.js";
import { worded } from "../../web/page/variants.js";

/** All Rust that is in the page, without its comments and attributes. */
const RUST = ["src/engine", "src/formats", "src/solutions", "web/src"]
  .flatMap((folder) => {
    const url = new URL(`../../${folder}/`, import.meta.url);
    return readdirSync(url, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(".rs")).map((path) => readFileSync(new URL(path, url), "utf8"));
  })
  .join("\n")
  .replace(/^\s*\/\/.*$|^\s*#\[[^]*?\]$|#\[from\] /gm, "");

/** What is between the braces of the one enum or struct with this name that serde writes. @param {string} name */
function bodyOf(name) {
  const found = [...RUST.matchAll(new RegExp(`^(?:pub\\S* )?(enum|struct) ${name} \\{$([^]*?)^\\}`, "gm"))];
  assert.ok(found.length <= 1, `there are several types called ${name}`);
  return found.length ? { isEnum: found[0][1] === "enum", body: found[0][2] } : undefined;
}

/** An object that fails if a field is read that it lacks. @param {string} fields As Rust declares them. */
function sampleOfFields(fields) {
  const sample = Object.fromEntries([...fields.matchAll(/(\w+): ([^,\n]+)/g)].map(([, name, type]) => [name, sampleOf(type.trim())]));
  return new Proxy(sample, { get: (_, name) => sample[/** @type {string} */ (name)] ?? assert.fail(`there is no field ${String(name)}`) });
}

/** A value of each kind of an enum, as serde writes it. @param {string} name @returns {[kind: string, variant: any][]} */
function variantsOf(name) {
  const { body } = bodyOf(name) ?? assert.fail(`there is no enum ${name}`);
  return [...body.matchAll(/^ {4}([A-Z]\w*)(?:\((.*)\)| \{([^}]*)\})?,$/gm)].map(([, kind, type, fields]) => [
    kind,
    type || fields ? { [kind]: type ? sampleOf(type) : sampleOfFields(fields) } : kind,
  ]);
}

/** @param {string} type @returns {unknown} */
function sampleOf(type) {
  const declared = /^\w+$/.test(type) ? bodyOf(type) : undefined;
  if (declared) return declared.isEnum ? variantsOf(type)[0][1] : sampleOfFields(declared.body);
  return type.startsWith("Vec<(") ? [[1, 2]] : 2;
}

for (const [name, wording] of Object.entries(KOREAN_MESSAGES)) {
  test(`each kind of ${name} has its Korean`, () => {
    const variants = variantsOf(name);
    assert.deepEqual(Object.keys(wording).sort(), variants.map(([kind]) => kind).sort());
    for (const [kind, variant] of variants) {
      assert.match(worded(wording, variant), /[가-힣]/, kind);
      assert.doesNotMatch(worded(wording, variant), /undefined|NaN|\[object/, kind);
    }
  });
}

test("each enum that the library sends as a message has a wording", () => {
  const sent = [...RUST.matchAll(/(?:\bmessage\(|"type": )"(\w+)"/g)].map(([, name]) => name);
  assert.ok(sent.includes("Cause"));
  assert.deepEqual(sent.filter((name) => !(name in KOREAN_MESSAGES)), []);
});

test("each misreading has its Korean", () => {
  const names = [...RUST.matchAll(/name: "([\w-]+)",\s+mistake:/g)].map(([, name]) => name);
  assert.deepEqual(Object.keys(KOREAN_MISREADINGS), names);
});
