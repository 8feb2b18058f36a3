// Moves through a game, by the controls of player.html and by keys.
//
// The player starts with one recording, which holds the turns that settle the game. A host that can
// record other turns is asked for them whenever a control leads outside what is at hand.
import { find, html, keyOf } from "./dom.js";
import { framesOf, momentAfter } from "./recording.js";
import { View } from "./view.js";
import { PLAYER_ENGLISH } from "./words.js";

/**
 * @typedef {import("./recording.js").Frame} Frame
 * @typedef {import("./recording.js").Recording} Recording
 * @typedef {{turn: string, piece?: string}} Place The end of a turn, or one piece's move in it.
 *
 * @typedef {object} PlayerHost The page that the player is in.
 * @property {(turn: bigint) => void} onMissingTurn A turn is not recorded. The host calls `extend` or `refuseTurn`.
 * @property {boolean} [canRecord] Whether the host can record any turn. If not, steps skip the gaps.
 * @property {(event: KeyboardEvent) => boolean} [takesKey] Whether a key press is meant for the player.
 * @property {() => void} [onShow] Another frame is shown.
 * @property {() => void} [onRest] A key has been pressed, or a second of play has passed.
 */

export class Player {
  #host;
  #words = PLAYER_ENGLISH;
  /** @type {Recording | undefined} */
  #recording;
  /** @type {View | undefined} */
  #view;
  /** The frames of the first recording. @type {Frame[]} */
  #highlights = [];
  /** The frames that the slider covers: the highlights, or those of a later recording. */
  #frames = this.#highlights;
  #current = 0;
  /** The moment that the host is recording for. @type {bigint | undefined} */
  #awaited;
  /** The moment after a move that a solution got wrong. @type {bigint | undefined} */
  #wrongMoment;
  /** @type {number | undefined} */
  #timer;
  /** Whether the focus got where it is by the Tab key, and not as the side effect of a click. */
  #tabbed = false;
  #slider = find("#slider", HTMLInputElement);
  #speed = find("#speed", HTMLSelectElement);
  #turnField = find("#turn", HTMLInputElement);

  /** @type {[button: string, keys: string[], action: () => void][]} */
  #actions = [
    ["first", ["Home"], () => this.#goToHighlight(this.#highlights[0].moment)],
    ["previous-turn", ["ArrowUp"], () => this.#step(-1n, this.#pieceCount)],
    ["previous-move", ["ArrowLeft"], () => this.#step(-1n, 1)],
    ["play", [" ", "p"], () => this.#togglePlay()],
    ["next-move", ["ArrowRight"], () => this.#step(1n, 1)],
    ["next-turn", ["ArrowDown"], () => this.#step(1n, this.#pieceCount)],
    ["last", ["End"], () => this.#goToHighlight(this.#lastHighlight.moment)],
    ["turn", ["g"], () => this.#turnField.focus()],
    ["cycle", ["c"], () => this.#goToHighlight(this.#cycleStart)],
  ];

  /** @param {PlayerHost} host */
  constructor(host) {
    this.#host = host;
    for (const [button, , action] of this.#actions) html(button).addEventListener("click", action);
    document.addEventListener("pointerdown", () => (this.#tabbed = false));
    document.addEventListener("keydown", (event) => this.#press(event));
    this.#slider.addEventListener("input", () => this.#goTo(this.#frames[Number(this.#slider.value)].moment));
    this.#speed.addEventListener("change", () => {
      this.#setPlaying(this.isPlaying);
      if (!this.#tabbed) this.#speed.blur();
    });
    this.#turnField.addEventListener("change", () => this.#goToTypedTurn());
  }

  /** Starts on a game, at the first frame of its recording. @param {Recording} recording */
  load(recording, words = PLAYER_ENGLISH) {
    this.#recording = recording;
    this.#words = words;
    this.#view = new View(recording, words);
    this.#highlights = framesOf(recording);
    const hasCycleStart = this.#highlights.some(({ moment }) => moment === this.#cycleStart);
    for (const mark of document.querySelectorAll(".needs-cycle")) mark.toggleAttribute("hidden", !hasCycleStart);
    this.#goToHighlight(this.#highlights[0].moment);
  }

  /** Takes the recording that the host made for a missing turn. @param {Recording} recording */
  extend(recording) {
    if (this.#awaited === undefined) return;
    this.#view?.addMilestones(recording);
    this.#cover(framesOf(recording));
    this.#seek(this.#awaited);
  }

  /** Changes the language, and keeps the place. @param {import("./words.js").PlayerWords} words */
  speak(words) {
    this.#words = words;
    if (!this.#recording) return;
    this.#view?.speak(words);
    this.#setPlaying(this.isPlaying);
    this.#show(this.#current);
  }

  /** @returns {Place} */
  get place() {
    const { turn, move, closesTurn } = this.#frame;
    return closesTurn ? { turn: `${turn}` } : { turn: `${turn}`, piece: `${move?.piece}` };
  }

  get isPlaying() {
    return this.#timer !== undefined;
  }

  get isAtFirstFrame() {
    return this.#frame.moment === this.#highlights[0].moment;
  }

  /** The latest frame so far that is a state: between two turns, and before the end. */
  get state() {
    return this.#frames.findLast((frame, index) => index <= this.#current && frame.closesTurn && !frame.move?.ends) ?? this.#frame;
  }

  /** @param {string} turn @param {string} [piece] */
  goToTurn(turn, piece) {
    this.pause();
    if (!/^\d{1,19}$/.test(turn)) return this.refuseTurn(this.#words.notATurn);
    const end = this.#end;
    if (end && BigInt(turn) > end.turn) return this.refuseTurn(this.#words.afterEnd(end.turn, BigInt(turn)));
    this.#seek(this.#momentAt({ turn, piece }));
  }

  /** Marks the move that a solution got wrong, or removes the mark. @param {Place | undefined} place */
  markWrong(place) {
    this.#wrongMoment = place && this.#momentAt(place);
    this.#view?.show(this.#frame, this.#frame.moment === this.#wrongMoment);
  }

  /** Says why a turn cannot be shown, until the next frame. @param {string} reason */
  refuseTurn(reason) {
    this.pause();
    this.#await(undefined);
    html("no-such-turn").textContent = reason;
    html("no-such-turn").hidden = false;
  }

  pause() {
    this.#setPlaying(false);
  }

  get #frame() {
    return this.#frames[this.#current];
  }

  get #pieceCount() {
    return this.#highlights[0].places.length;
  }

  get #lastHighlight() {
    return this.#highlights[this.#highlights.length - 1];
  }

  /** The frame on which the game ends, if the recording shows that it does. */
  get #end() {
    return this.#lastHighlight.move?.ends ? this.#lastHighlight : undefined;
  }

  get #cycleStart() {
    return this.#recording?.cycle ? momentAfter(this.#recording.cycle.tail, this.#pieceCount) : undefined;
  }

  /** Whether the player can go no further. With a host that records, a loop has no such frame. */
  get #isAtLastFrame() {
    return this.#frame.moment === (this.#host.canRecord ? this.#end : this.#lastHighlight)?.moment;
  }

  /** A piece that the game does not have stands for the whole turn. @param {Place} place */
  #momentAt({ turn, piece }) {
    const number = Number(piece);
    const isPiece = Number.isInteger(number) && number >= 1 && number <= this.#pieceCount;
    const moment = momentAfter(turn, this.#pieceCount, isPiece ? number : undefined);
    return this.#end && moment > this.#end.moment ? this.#end.moment : moment;
  }

  /** Makes the slider cover these frames. @param {Frame[]} frames */
  #cover(frames) {
    this.#frames = frames;
    this.#current = 0;
    this.#slider.max = `${frames.length - 1}`;
    const cycleStart = this.#cycleStart;
    const share = frames.findIndex(({ moment }) => moment === cycleStart) / (frames.length - 1);
    html("cycle-mark").hidden = share < 0;
    html("cycle-mark").style.setProperty("--at", `${share}`);
    html("cycle-mark").classList.toggle("late", share > 0.5);
  }

  /** @param {number} index */
  #show(index) {
    this.#current = index;
    this.#view?.show(this.#frame, this.#frame.moment === this.#wrongMoment);
    html("no-such-turn").hidden = true;
    this.#slider.value = `${index}`;
    this.#slider.setAttribute("aria-valuetext", html("clock").textContent ?? "");
    this.#host.onShow?.();
  }

  /** Shows a moment of the game, at once if it is recorded, and else when the host has recorded it.
   * @param {bigint} moment */
  #seek(moment) {
    // The first frame of a clip lacks the move that led to it, which a host that records can give.
    const isWanted = (/** @type {Frame} */ frame) => frame.moment === moment && (frame.move || moment === 0n || !this.#host.canRecord);
    if (!this.#frames.some(isWanted) && this.#highlights.some(isWanted)) this.#cover(this.#highlights);
    const index = this.#frames.findIndex(isWanted);
    this.#await(index < 0 ? moment : undefined);
    if (index < 0) this.#host.onMissingTurn(this.#turnOf(moment));
    else this.#show(index);
  }

  /** @param {bigint} moment */
  #turnOf(moment) {
    return (moment + BigInt(this.#pieceCount - 1)) / BigInt(this.#pieceCount);
  }

  /** @param {bigint | undefined} moment */
  #await(moment) {
    this.#awaited = moment;
    html("seeking").hidden = moment === undefined;
    if (moment !== undefined) html("seeking-words").textContent = this.#words.seeking(this.#turnOf(moment));
  }

  /** @param {bigint} moment */
  #goTo(moment) {
    this.pause();
    this.#seek(moment);
  }

  /** @param {bigint | undefined} moment */
  #goToHighlight(moment) {
    if (moment === undefined || !this.#highlights.some((frame) => frame.moment === moment)) return;
    this.#cover(this.#highlights);
    this.#goTo(moment);
  }

  /** The next moment in one direction that is a multiple of `stride`, as far as the game goes.
   * @param {1n | -1n} way @param {number} stride */
  #neighbour(way, stride) {
    const [from, length] = [this.#awaited ?? this.#frame.moment, BigInt(stride)];
    const wanted = (way > 0n ? from / length + 1n : (from + length - 1n) / length - 1n) * length;
    if (!this.#host.canRecord) {
      const frame = way > 0n ? this.#frames.find(({ moment }) => moment >= wanted) : this.#frames.findLast(({ moment }) => moment <= wanted);
      return (frame ?? (way > 0n ? this.#lastHighlight : this.#frame)).moment;
    }
    if (wanted < 0n) return 0n;
    return this.#end && wanted > this.#end.moment ? this.#end.moment : wanted;
  }

  /** @param {1n | -1n} way @param {number} stride */
  #step(way, stride) {
    this.#goTo(this.#neighbour(way, stride));
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    window.clearInterval(this.#timer);
    const movesPerSecond = Number(this.#speed.value);
    const advance = () => {
      if (this.#awaited !== undefined) return;
      this.#seek(this.#neighbour(1n, 1));
      if (this.#isAtLastFrame) this.pause();
      if (!this.isPlaying || this.#current % movesPerSecond === 0) this.#host.onRest?.();
    };
    this.#timer = playing ? window.setInterval(advance, 1000 / movesPerSecond) : undefined;
    html("play").textContent = playing ? this.#words.pause : this.#words.play;
    html("now").setAttribute("aria-live", playing ? "off" : "polite");
    html("player").style.setProperty("--pace", `${playing ? Math.min(800 / movesPerSecond, 300) : 180}ms`);
  }

  #togglePlay() {
    if (!this.isPlaying && this.#isAtLastFrame) this.#goToHighlight(this.#highlights[0].moment);
    this.#setPlaying(!this.isPlaying);
  }

  #goToTypedTurn() {
    const turn = this.#turnField.value.replace(/[\s,_]/g, "").replace(/^0+(?=\d)/, "");
    this.#turnField.value = "";
    if (turn) this.goToTurn(turn);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [key, { target }] = [keyOf(event), event];
    this.#tabbed ||= key === "Tab";
    if (target === this.#turnField) {
      if (key === "Enter") this.#goToTypedTurn();
      if (key === "Escape") this.#turnField.value = "";
      if (key === "Enter" || key === "Escape") this.#turnField.blur();
      return;
    }
    // A control that was reached by Tab keeps its own keys. One that was clicked gives them back.
    const isForControl = this.#tabbed && (target === this.#speed || (key === " " && target instanceof HTMLButtonElement));
    const action = this.#actions.find(([, keys]) => keys.includes(key))?.[2];
    if (!action || isForControl || event.altKey || event.ctrlKey || event.metaKey || this.#host.takesKey?.(event) === false) return;
    event.preventDefault();
    action();
    if (!event.repeat) this.#host.onRest?.();
  }
}
