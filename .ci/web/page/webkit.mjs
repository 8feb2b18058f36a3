// Drives WebKit through WebKitWebDriver, from Debian's webkit2gtk-driver. It needs a display.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** WebDriver's characters for the keys that have names. @type {Record<string, string | undefined>} */
const KEYS = {
  Backspace: "\ue003", Tab: "\ue004", Enter: "\ue006", Shift: "\ue008", Control: "\ue009", Space: " ", End: "\ue010", Home: "\ue011",
  ArrowLeft: "\ue012", ArrowUp: "\ue013", ArrowRight: "\ue014", ArrowDown: "\ue015", Delete: "\ue017",
};

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** @returns {Promise<import("./support.mjs").Browser>} */
export async function launchWebKit() {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  /** @param {string} path @param {object} [body] */
  async function call(path, body, method = body ? "POST" : "GET") {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
  for (let tries = 0; tries < 300 && !(await call("/status").catch(() => false)); tries++) await sleep(100);
  const { sessionId } = await call("/session", { capabilities: { alwaysMatch: { timeouts: { script: 120_000 } } } });
  /** @param {string} command @param {object} body */
  const ask = (command, body) => call(`/session/${sessionId}/${command}`, body);

  /** @type {import("./support.mjs").Driver["evaluate"]} */
  const evaluate = (script, ...args) => ask("execute/sync", { script: `return (${script})(...arguments)`, args });
  return {
    async close() {
      await call(`/session/${sessionId}`, undefined, "DELETE");
      driver.kill();
    },
    // A session has one window, so each test gets it back with its storage emptied.
    async openTab(width) {
      await ask("window/rect", { width, height: 900 });
      return {
        faults: [],
        evaluate,
        goTo: (url) => ask("url", { url }),
        press(chord) {
          const keys = chord.split(/\+(?!$)/).map((key) => KEYS[key] ?? key);
          const actions = [...keys.map((value) => ({ type: "keyDown", value })), ...keys.toReversed().map((value) => ({ type: "keyUp", value }))];
          return ask("actions", { actions: [{ type: "key", id: "keyboard", actions }] });
        },
        drag(...points) {
          const [first, ...others] = points.map(([x, y]) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y), duration: 0 }));
          const actions = [first, { type: "pointerDown", button: 0 }, ...others, { type: "pointerUp", button: 0 }];
          return ask("actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
        },
        async close() {
          await evaluate(() => {
            Storage.prototype.setItem = () => {};
            for (const storage of [localStorage, sessionStorage]) storage.clear();
          });
          await ask("url", { url: "about:blank" });
        },
      };
    },
  };
}
