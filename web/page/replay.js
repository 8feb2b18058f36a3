// The player, with the turns that it lacks fetched as they are asked for.
import { html } from "../../src/solutions/trace/player/dom.js";
import { Player } from "../../src/solutions/trace/player/player.js";
import { say } from "./language.js";
import { Library, reportingFailure } from "./library.js";

export class Replay {
  #library = new Library();
  /** @type {{game: string, rules: import("./library.js").Rules} | undefined} */
  #subject;
  /** @type {number[][]} */
  #colours = [];
  /** @type {Player} */
  #player = new Player({
    keys: html("replay-keys"),
    onMissingTurn: (turn) => this.#fetchTurn(turn),
    onShow: () => this.#offerState(),
  });

  /** @param {(layout: import("./library.js").Layout) => void} onNewStart */
  constructor(onNewStart) {
    html("new-start").addEventListener("click", () => onNewStart({ colours: this.#colours, places: this.#player.state.places }));
  }

  /** @param {string} game @param {import("./library.js").Rules} rules @param {import("../../src/solutions/trace/player/recording.js").Recording} recording */
  show(game, rules, recording) {
    this.stop();
    this.#subject = { game, rules };
    this.#colours = recording.colours;
    this.#player.load(recording, say.player);
    html("replay").hidden = false;
  }

  stop() {
    this.#library.cancel();
    this.#player.pause();
  }

  hide() {
    this.stop();
    html("replay").hidden = true;
  }

  /** Brings the player into view, just before a turn. @param {number} turn */
  openBefore(turn) {
    html("replay").scrollIntoView();
    html("replay-keys").focus({ preventScroll: true });
    this.#player.goToTurn(`${Math.max(turn - 1, 0)}`);
  }

  #offerState() {
    const { turn } = this.#player.state;
    html("new-start").textContent = say.startFrom(turn);
    html("new-start").toggleAttribute("disabled", turn === 0n);
  }

  /** @param {string} turn */
  #fetchTurn(turn) {
    if (!this.#subject) return;
    if (!/^\d{1,19}$/.test(turn)) return this.#player.refuseTurn(say.notATurn);
    this.#library.cancel();
    const fetched = this.#library.ask("record", { ...this.#subject, first: turn }).then((recording) => {
      this.#player.load(recording, say.player);
      this.#player.goToTurn(turn);
    });
    reportingFailure(fetched, (reason) => this.#player.refuseTurn(reason));
  }
}
