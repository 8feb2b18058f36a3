// The player, with the turns that it lacks recorded as they are asked for.
import { find, html, keyOf } from "../../src/solutions/trace/player/dom.js";
import { Player } from "../../src/solutions/trace/player/player.js";
import { say } from "./language.js";
import { Cancelled, LibraryWorker } from "./library.js";
import { reasonFor } from "./widgets.js";

/**
 * @typedef {import("../../src/solutions/trace/player/player.js").Place} Place
 * @typedef {{game: string, rules: import("./library.js").Rules, recording: import("./library.js").Recording}} Replayed
 */

/** A missing turn is recorded with so many on each side, so that stepping on from it needs no wait. */
const TURNS_AROUND = 500n;
const SCROLLING_KEYS = [" ", "ArrowUp", "ArrowDown", "Home", "End"];

export class Replay {
  #worker = new LibraryWorker();
  /** What the player holds, unless that belongs to an earlier game. @type {Replayed | undefined} */
  #replayed;
  /** The turn that is being recorded. @type {bigint | undefined} */
  #recordedTurn;
  /** Where to go once there is something to replay. @type {Place | undefined} */
  #wantedPlace;
  #words = say.player;
  #onMove;
  /** @type {Player} */
  #player = new Player({
    canRecord: true,
    onMissingTurn: (turn) => this.#record(turn),
    takesKey: (event) => this.#takesKey(event),
    onShow: () => this.#follow(),
    onRest: () => this.#onMove(),
  });

  /** @param {(layout: import("./library.js").Layout) => void} onNewStart @param {() => void} onMove The place has changed. */
  constructor(onNewStart, onMove) {
    this.#onMove = onMove;
    html("play").addEventListener("click", onMove);
    html("new-start").addEventListener("click", () => {
      if (this.#replayed) onNewStart({ colours: this.#replayed.recording.colours, places: this.#player.state.places });
    });
  }

  /** The place to keep in the address. The start needs none. */
  get place() {
    return this.#wantedPlace ?? (this.#replayed && !this.#player.isAtFirstFrame ? this.#player.place : undefined);
  }

  /** The place that the next `show` goes to. `undefined` keeps the place, or starts another game at its start. */
  set place(place) {
    this.#wantedPlace = place;
  }

  /** @param {Replayed} replayed */
  show(replayed) {
    if (replayed.recording !== this.#replayed?.recording) {
      this.withdraw();
      this.#player.load(replayed.recording, say.player);
      this.#replayed = replayed;
    } else if (this.#words !== say.player) {
      this.#player.speak(say.player);
    }
    this.#words = say.player;
    html("replay").hidden = html("replay-body").inert = false;
    if (this.#wantedPlace) this.#player.goToTurn(this.#wantedPlace.turn, this.#wantedPlace.piece);
    this.#wantedPlace = undefined;
    this.#follow();
  }

  /** Stops the player, and takes it out of reach, since what it holds belongs to an earlier game. */
  withdraw() {
    this.#worker.cancel();
    this.#player.pause();
    this.#replayed = this.#recordedTurn = undefined;
    html("replay-body").inert = true;
    html("new-start").toggleAttribute("disabled", true);
  }

  hide() {
    this.withdraw();
    this.#wantedPlace = undefined;
    html("replay").hidden = true;
  }

  /** @param {Place | undefined} place Where a solution goes wrong in the game that is replayed. */
  markWrong(place) {
    if (this.#replayed) this.#player.markWrong(place);
  }

  /** Brings the player into view, at a place. @param {Place} place */
  open({ turn, piece }) {
    html("replay").scrollIntoView();
    html("replay-body").focus({ preventScroll: true });
    this.#player.goToTurn(turn, piece);
  }

  #follow() {
    if (!this.#replayed) return;
    const { turn } = this.#player.state;
    html("new-start").textContent = say.startFrom(turn);
    html("new-start").toggleAttribute("disabled", turn === 0n);
    if (!this.#player.isPlaying) this.#onMove();
  }

  /** The player has the keys unless a field needs them. Those that scroll the page are its own only
   * while it has the focus or its board is in view. @param {KeyboardEvent} event */
  #takesKey(event) {
    const { target } = event;
    if (!this.#replayed || event.defaultPrevented || !(target instanceof Element)) return false;
    if (html("replay-body").contains(target)) return true;
    if (target.matches("textarea, input, select, #canvas") || (event.key === " " && target.matches("button, summary"))) return false;
    const { top, bottom } = find("#board", SVGElement).getBoundingClientRect();
    const middle = (top + bottom) / 2;
    return !SCROLLING_KEYS.includes(keyOf(event)) || (middle > 0 && middle < window.innerHeight);
  }

  /** @param {bigint} turn */
  async #record(turn) {
    const distance = this.#recordedTurn === undefined ? TURNS_AROUND : turn - this.#recordedTurn;
    if (!this.#replayed || (-TURNS_AROUND < distance && distance < TURNS_AROUND)) return;
    const { game, rules } = this.#replayed;
    this.#worker.cancel();
    this.#recordedTurn = turn;
    try {
      const first = turn > TURNS_AROUND ? turn - TURNS_AROUND : 1n;
      const recording = await this.#worker.ask("record", { game, rules, first: `${first}`, last: `${turn + TURNS_AROUND}` });
      this.#recordedTurn = undefined;
      this.#player.extend(recording);
    } catch (error) {
      if (error instanceof Cancelled) return;
      this.#recordedTurn = undefined;
      this.#player.refuseTurn(reasonFor(error));
    }
  }
}
