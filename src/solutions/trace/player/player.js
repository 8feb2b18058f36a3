// Moves through a recording, by the controls of player.html and by keys.
import { find, html } from "./dom.js";
import { frameAt, framesOf } from "./recording.js";
import { View } from "./view.js";
import { PLAYER_ENGLISH } from "./words.js";

/**
 * @typedef {object} PlayerHost What the page round the player gives it.
 * @property {HTMLElement} keys Keys that are pressed within this element steer the player.
 * @property {(turn: string) => void} onMissingTurn Someone asks for a turn that is not recorded.
 * @property {() => void} [onShow] Another frame is shown.
 * @property {() => void} [onRest] A key has been pressed, or a second of play has passed.
 */

export class Player {
  #host;
  #words = PLAYER_ENGLISH;
  /** @type {View | undefined} */
  #view;
  /** @type {import("./recording.js").Frame[]} */
  #frames = [];
  #current = 0;
  #cycleStart = -1;
  /** @type {number | undefined} */
  #timer;
  /** Whether the focus got where it is by the Tab key, and not as the side effect of a click. */
  #tabbed = false;
  #slider = find("#slider", HTMLInputElement);
  #speed = find("#speed", HTMLSelectElement);
  #turnField = find("#turn", HTMLInputElement);

  /** @type {[button: string, keys: string[], action: () => void][]} */
  #actions = [
    ["first", ["Home"], () => this.#goTo(0)],
    ["previous-turn", ["ArrowUp"], () => this.#stepTurn(-1)],
    ["previous-move", ["ArrowLeft"], () => this.#goTo(this.#current - 1)],
    ["play", [" ", "p", "P"], () => this.#togglePlay()],
    ["next-move", ["ArrowRight"], () => this.#goTo(this.#current + 1)],
    ["next-turn", ["ArrowDown"], () => this.#stepTurn(1)],
    ["last", ["End"], () => this.#goTo(this.#frames.length - 1)],
    ["turn", ["g", "G"], () => this.#turnField.focus()],
    ["cycle", ["c", "C"], () => this.#cycleStart >= 0 && this.#goTo(this.#cycleStart)],
  ];

  /** @param {PlayerHost} host */
  constructor(host) {
    this.#host = host;
    for (const [button, , action] of this.#actions) html(button).addEventListener("click", action);
    document.addEventListener("pointerdown", () => (this.#tabbed = false));
    document.addEventListener("keydown", ({ key }) => (this.#tabbed ||= key === "Tab"));
    host.keys.addEventListener("keydown", (event) => this.#press(event));
    this.#slider.addEventListener("input", () => this.#goTo(Number(this.#slider.value)));
    this.#speed.addEventListener("change", () => {
      this.#setPlaying(this.#timer !== undefined);
      if (!this.#tabbed) this.#leave(this.#speed);
    });
    this.#turnField.addEventListener("change", () => this.#goToTypedTurn());
  }

  /** @param {import("./recording.js").Recording} recording */
  load(recording, words = PLAYER_ENGLISH) {
    this.#words = words;
    this.#view = new View(recording, words);
    this.#frames = framesOf(recording);
    this.#slider.max = `${this.#frames.length - 1}`;
    this.#cycleStart = recording.cycle ? frameAt(this.#frames, recording.cycle.tail) : -1;
    const share = this.#cycleStart / (this.#frames.length - 1);
    for (const mark of document.querySelectorAll(".needs-cycle")) mark.toggleAttribute("hidden", this.#cycleStart < 0);
    html("cycle-mark").style.setProperty("--at", `${share}`);
    html("cycle-mark").classList.toggle("late", share > 0.5);
    this.#goTo(0);
  }

  get frame() {
    return this.#frames[this.#current];
  }

  get isAtFirstFrame() {
    return this.#current === 0;
  }

  /** The latest frame so far that is a state: between two turns, and before the end. */
  get state() {
    return this.#frames.findLast((frame, index) => index <= this.#current && frame.closesTurn && !frame.move?.ends) ?? this.frame;
  }

  /** @param {string} turn @param {string} [piece] */
  goToTurn(turn, piece) {
    const index = frameAt(this.#frames, turn, piece);
    this.#goTo(index < 0 ? this.#current : index);
    if (index < 0) this.#host.onMissingTurn(turn);
  }

  /** Says why a turn cannot be shown, until the next frame. @param {string} reason */
  refuseTurn(reason) {
    html("no-such-turn").textContent = reason;
    html("no-such-turn").hidden = false;
  }

  pause() {
    this.#setPlaying(false);
  }

  /** @param {number} index */
  #show(index) {
    this.#current = Math.max(0, Math.min(index, this.#frames.length - 1));
    this.#view?.show(this.frame);
    html("no-such-turn").hidden = true;
    this.#slider.value = `${this.#current}`;
    this.#slider.setAttribute("aria-valuetext", html("clock").textContent ?? "");
    this.#host.onShow?.();
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    window.clearInterval(this.#timer);
    const movesPerSecond = Number(this.#speed.value);
    const advance = () => {
      this.#show(this.#current + 1);
      if (this.#current === this.#frames.length - 1) this.pause();
      if (this.#timer === undefined || this.#current % movesPerSecond === 0) this.#host.onRest?.();
    };
    this.#timer = playing ? window.setInterval(advance, 1000 / movesPerSecond) : undefined;
    html("play").textContent = playing ? this.#words.pause : this.#words.play;
    html("now").setAttribute("aria-live", playing ? "off" : "polite");
    html("player").style.setProperty("--pace", `${playing ? Math.min(800 / movesPerSecond, 300) : 180}ms`);
  }

  /** @param {number} index */
  #goTo(index) {
    this.pause();
    this.#show(index);
  }

  /** @param {1 | -1} way */
  #stepTurn(way) {
    let index = this.#current + way;
    while (this.#frames[index]?.closesTurn === false) index += way;
    this.#goTo(index);
  }

  #togglePlay() {
    if (this.#timer === undefined && this.#current === this.#frames.length - 1) this.#show(0);
    this.#setPlaying(this.#timer === undefined);
  }

  #goToTypedTurn() {
    const turn = this.#turnField.value.replace(/[\s,_]/g, "").replace(/^0+(?=\d)/, "");
    this.#turnField.value = "";
    if (turn) this.goToTurn(turn);
  }

  /** Gives the keys back to the player. @param {HTMLElement} control */
  #leave(control) {
    control.blur();
    this.#host.keys.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, target } = event;
    if (target === this.#turnField) {
      if (key === "Enter") this.#goToTypedTurn();
      if (key === "Escape") this.#turnField.value = "";
      if (key === "Enter" || key === "Escape") this.#leave(this.#turnField);
      return;
    }
    // A control that was reached by Tab keeps its own keys. One that was clicked gives them back.
    const isForControl = this.#tabbed && (target === this.#speed || (key === " " && target instanceof HTMLButtonElement));
    const action = this.#actions.find(([, keys]) => keys.includes(key))?.[2];
    if (!action || isForControl || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
    if (!event.repeat) this.#host.onRest?.();
  }
}
