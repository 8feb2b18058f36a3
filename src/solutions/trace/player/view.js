// Shows one game in player.html, a frame at a time.
import { ARROWS, cellName, drawBoard, moveOutline, outlineShape, pieceShape, placePieces, stacksOf } from "./board.js";
import { element, find, html, shape } from "./dom.js";
import { groupLetter } from "./words.js";

/**
 * @typedef {import("./recording.js").Cycle} Cycle
 * @typedef {import("./recording.js").Frame} Frame
 * @typedef {import("./words.js").PlayerWords} PlayerWords
 */

/** The tracks and the homes of the groups. @param {Cycle} cycle */
function proofShapes({ groups, sharedCells }) {
  /** @param {import("./board.js").Cell} cell */
  const centre = ([row, column]) => `${column}.5 ${row}.5`;
  const corners = sharedCells.map(([row, column]) => shape("path", { class: "shared", d: `M${column}.04 ${row}.04h.26l-.26 .26z` }));
  const routes = groups.map(({ track, homes }, index) => {
    const path = shape("path", { class: "track", d: track.map(([from, to]) => `M${centre(from)}L${centre(to)}`).join("") });
    const rings = homes.map(([row, column]) => shape("circle", { class: "home", cx: column + 0.5, cy: row + 0.5, r: 0.43 }));
    return shape("g", { class: `group-${index}` }, path, ...rings);
  });
  return [...corners, ...routes];
}

/** @param {Cycle} cycle @param {PlayerWords} words */
function explainCycle(cycle, words) {
  html("why-tail").textContent = words.tail(cycle);
  html("why-tracks").textContent = words.tracks(cycle);
  html("why-period").textContent = words.period(cycle);
  const rows = cycle.groups.map(({ pieces, period }, index) =>
    element("li", { class: `group-${index}` },
      element("b", {}, groupLetter(index)),
      element("span", {}, ...pieces.map((piece) => element("span", { class: "chip" }, `${piece}`))),
      element("progress", { value: 0, max: period, "aria-label": words.wayRound(groupLetter(index)) }),
      element("span", { class: "soft" }, words.turns(period))),
  );
  html("groups").replaceChildren(...rows);
}

export class View {
  #words;
  #cycle;
  #milestones;
  #pieces;
  #origin = outlineShape("origin");
  #target = outlineShape("target");

  /** @param {import("./recording.js").Recording} recording @param {PlayerWords} words */
  constructor({ colours, clips, cycle, milestones }, words) {
    this.#words = words;
    this.#cycle = cycle;
    this.#milestones = new Map(milestones);
    this.#pieces = clips[0].places.map((_, index) =>
      pieceShape(index + 1, { id: `piece-${index + 1}`, class: `piece ${this.#groupClass(index + 1)}` }),
    );
    const proof = shape("g", { id: "proof" }, ...(cycle ? proofShapes(cycle) : []));
    drawBoard(find("#board", SVGElement), colours, proof, this.#origin, this.#target, ...this.#pieces);
    html("why").hidden = !cycle;
    html("overlap-legend").hidden = !cycle?.sharedCells.length;
    this.speak(words);
  }

  /** @param {PlayerWords} words */
  speak(words) {
    this.#words = words;
    if (this.#cycle) explainCycle(this.#cycle, words);
  }

  /** Learns what to say in the turns of another recording of the game. @param {import("./recording.js").Recording} recording */
  addMilestones({ milestones }) {
    for (const [turn, words] of milestones) this.#milestones.set(turn, words);
  }

  /** @param {Frame} frame @param {boolean} isWrong Whether a solution got this frame's move wrong. */
  show(frame, isWrong) {
    html("player").classList.toggle("wrong", isWrong);
    html("wrong-move").hidden = !isWrong;
    placePieces(this.#pieces, frame.places);
    this.#listStacks(frame);
    this.#showMove(frame);
    this.#showCycle(frame);
  }

  /** @param {number} piece */
  #groupClass(piece) {
    return this.#cycle ? `group-${this.#cycle.groups.findIndex(({ pieces }) => pieces.includes(piece))}` : "alone";
  }

  /** @param {Frame} frame */
  #listStacks({ places }) {
    /** @param {number} piece */
    const chip = (piece) =>
      element("span", { class: `chip ${this.#groupClass(piece)}` }, `${piece}${ARROWS[places[piece - 1].direction - 1]}`);
    const rows = [...stacksOf(places)].map(([name, stack]) => element("li", {}, name, ...stack.flatMap((piece) => [" ", chip(piece)])));
    html("stacks").replaceChildren(...rows);
  }

  /** @param {Frame} frame */
  #showMove({ turn, move, closesTurn }) {
    const words = this.#words;
    const moved = move && cellName(move.from) !== cellName(move.to);
    if (move) {
      html("clock").textContent = words.clock(turn, move.piece);
      html("path").textContent = `${cellName(move.from)} ${moved ? `→ ${cellName(move.to)}` : words.stays}`;
    } else {
      html("clock").textContent = turn === 0n ? words.start : words.afterTurn(turn);
      html("path").textContent = turn === 0n ? words.firstMover : words.goesOn;
    }
    html("rule").hidden = !move;
    html("rule").dataset.rule = move?.rule ?? "";
    html("rule").textContent = move ? words.rule(move) : "";
    html("details").textContent = move ? words.details(move) : "";
    const milestone = closesTurn ? this.#milestones.get(`${turn}`) : undefined;
    html("milestone").hidden = !milestone;
    html("milestone").textContent = milestone && this.#cycle ? words.milestone(milestone, turn, this.#cycle) : "";
    moveOutline(this.#origin, moved ? move.from : undefined);
    moveOutline(this.#target, move?.to);
    this.#target.classList.toggle("ends", move?.ends ?? false);
  }

  /** @param {Frame} frame */
  #showCycle({ turn, closesTurn }) {
    const turnsInCycle = this.#cycle ? turn - (closesTurn ? 0n : 1n) - BigInt(this.#cycle.tail) : -1n;
    html("player").classList.toggle("cycling", turnsInCycle >= 0n);
    this.#cycle?.groups.forEach(({ period }, index) => {
      const bar = find(`#groups .group-${index} progress`, HTMLProgressElement);
      bar.value = turnsInCycle > 0n ? Number((turnsInCycle - 1n) % BigInt(period)) + 1 : 0;
    });
  }
}
