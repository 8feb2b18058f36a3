// Plays a recording. It knows no rules: each move says where it leaves which pieces.

/**
 * @typedef {[row: number, column: number]} Cell
 * @typedef {{cell: Cell, height: number, direction: number}} Placement
 * @typedef {{piece: number, from: Cell, to: Cell, direction: number, stack: number[],
 *   rule: string, details: string, ends: boolean}} Move
 * @typedef {{after: string, places: Placement[], moves: number[]}} Clip
 * @typedef {{tail: string, groups: [pieces: number[], period: number][]}} Cycle
 * @typedef {{moves: Move[], clips: Clip[], milestones: [turn: string, words: string][],
 *   cycle: Cycle | null}} Recording
 *
 * @typedef {object} Frame What is shown after a move, or at the start of a clip.
 * @property {bigint} turn
 * @property {Placement[]} places
 * @property {Move | null} move
 * @property {boolean} closesTurn
 */

/** By the judge's number for a direction, less one. */
const ARROWS = ["→", "←", "↑", "↓"];
const ANGLES = [0, 180, 270, 90];

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** @param {string} id */
const html = (id) => find(`#${id}`, HTMLElement);

/** @type {Recording} */
const recording = JSON.parse(html("recording").textContent ?? "");
const { cycle } = recording;
const milestones = new Map(recording.milestones);
const frames = recording.clips.flatMap(framesOf);
const cycleStart = cycle ? frameAt(cycle.tail) : -1;
const slider = find("#slider", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const turnField = find("#turn", HTMLInputElement);

let current = 0;
/** Whether the focus got where it is by the Tab key, and not as the side effect of a click. */
let tabbed = false;
/** @type {number | undefined} */
let timer;

/** @param {Clip} clip */
function framesOf(clip) {
  let { places } = clip;
  let turn = BigInt(clip.after);
  /** @type {Frame[]} */
  const all = [{ turn, places, move: null, closesTurn: true }];
  for (const move of clip.moves.map((index) => recording.moves[index])) {
    if (move.piece === 1) turn += 1n;
    places = places.map((place, index) => {
      const height = move.stack.indexOf(index + 1);
      const direction = index + 1 === move.piece ? move.direction : place.direction;
      return height < 0 ? place : { cell: move.to, height, direction };
    });
    all.push({ turn, places, move, closesTurn: move.ends || move.piece === places.length });
  }
  return all;
}

/** The turns since the cycle started, or -1 before that. @param {Frame} frame */
function turnsInCycle(frame) {
  return cycle ? frame.turn - (frame.closesTurn ? 0n : 1n) - BigInt(cycle.tail) : -1n;
}

/** @param {number} piece */
function groupClass(piece) {
  return cycle ? `group-${cycle.groups.findIndex(([pieces]) => pieces.includes(piece))}` : "alone";
}

/** @param {Cell} cell */
const cellName = ([row, column]) => `(${row},${column})`;

/** Each stack's piece numbers, bottom first, by the name of its cell. @param {Placement[]} places */
function stacksOf(places) {
  /** @type {Map<string, number[]>} */
  const stacks = new Map();
  places.forEach(({ cell, height }, index) => {
    const stack = stacks.get(cellName(cell)) ?? [];
    stack[height] = index + 1;
    stacks.set(cellName(cell), stack);
  });
  return stacks;
}

/** A stack climbs from the lower left of its cell to the upper right. @param {Frame} frame */
function showPieces({ places }) {
  const stacks = stacksOf(places);
  places.forEach(({ cell, height, direction }, index) => {
    const count = stacks.get(cellName(cell))?.length ?? 1;
    const scale = [0.95, 0.66, 0.52][count - 1] ?? 0.42;
    const spread = [0, 0.38, 0.27][count - 1] ?? 0.72 / (count - 0.5);
    const shift = (height - (count - 1) / 2) * spread;
    const [x, y] = [cell[1] + 0.5 + shift, cell[0] + 0.5 - shift];
    find(`#piece-${index + 1}`, SVGElement).style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    find(`#piece-${index + 1} path`, SVGElement).setAttribute("transform", `rotate(${ANGLES[direction - 1]})`);
  });
  const rows = [...stacks].map(([name, stack]) => {
    const row = document.createElement("li");
    row.append(name);
    for (const piece of stack) {
      const chip = document.createElement("span");
      chip.className = `chip ${groupClass(piece)}`;
      chip.textContent = `${piece}${ARROWS[places[piece - 1].direction - 1]}`;
      row.append(" ", chip);
    }
    return row;
  });
  html("stacks").replaceChildren(...rows);
}

/** @param {string} id @param {Cell | undefined} cell */
function outline(id, cell) {
  const box = find(`#${id}`, SVGElement);
  box.toggleAttribute("hidden", !cell);
  if (cell) box.setAttribute("transform", `translate(${cell[1] + 0.05} ${cell[0] + 0.05})`);
  return box;
}

/** @param {Frame} frame */
function showMove({ turn, move, closesTurn }) {
  const number = turn.toLocaleString("en");
  const moved = move && cellName(move.from) !== cellName(move.to);
  if (move) {
    html("clock").textContent = `Turn ${number}, piece ${move.piece}`;
    html("path").textContent = `${cellName(move.from)} ${moved ? `→ ${cellName(move.to)}` : "stays"}`;
  } else {
    html("clock").textContent = turn === 0n ? "Start" : `After turn ${number}`;
    html("path").textContent = turn === 0n ? "Piece 1 moves first." : "The recording goes on from here.";
  }
  html("rule").hidden = !move;
  html("rule").textContent = html("rule").dataset.rule = move?.rule ?? "";
  html("details").textContent = move?.details ?? "";
  const milestone = closesTurn ? milestones.get(`${turn}`) : undefined;
  html("milestone").hidden = !milestone;
  html("milestone").textContent = milestone ?? "";
  outline("origin", moved ? move.from : undefined);
  outline("target", move?.to).classList.toggle("ends", move?.ends ?? false);
}

/** @param {Frame} frame */
function showCycle(frame) {
  const elapsed = turnsInCycle(frame);
  document.body.classList.toggle("cycling", elapsed >= 0n);
  cycle?.groups.forEach(([, period], index) => {
    const bar = find(`#groups .group-${index} progress`, HTMLProgressElement);
    bar.max = period;
    bar.value = elapsed > 0n ? Number((elapsed - 1n) % BigInt(period)) + 1 : 0;
  });
}

/** @param {number} index */
function show(index) {
  current = Math.max(0, Math.min(index, frames.length - 1));
  for (const part of [showPieces, showMove, showCycle]) part(frames[current]);
  html("no-such-turn").hidden = true;
  slider.value = `${current}`;
  slider.setAttribute("aria-valuetext", html("clock").textContent ?? "");
}

/** The index of the frame after a piece's move, or after the whole turn; -1 if it is not recorded.
 * @param {string} turn @param {string} [piece] */
function frameAt(turn, piece) {
  return frames.findIndex(
    (frame) => `${frame.turn}` === turn && (piece ? `${frame.move?.piece}` === piece : frame.closesTurn),
  );
}

/** Browsers ration changes of address, so this is called after a gesture and not for every frame. */
function saveInAddress() {
  const { turn, move, closesTurn } = frames[current];
  const place = `#turn=${turn}${closesTurn ? "" : `&piece=${move?.piece}`}`;
  if (place !== location.hash && (current > 0 || location.hash)) history.replaceState(null, "", place);
}

function loadFromAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  goToTurn(place.get("turn") ?? `${frames[0].turn}`, place.get("piece") ?? undefined);
}

/** Goes to a turn if it is recorded, and otherwise says which are. @param {string} turn @param {string} [piece] */
function goToTurn(turn, piece) {
  const index = frameAt(turn, piece);
  goTo(index < 0 ? current : index);
  html("no-such-turn").hidden = index >= 0;
}

/** @param {boolean} playing */
function setPlaying(playing) {
  window.clearInterval(timer);
  const interval = 1000 / Number(speed.value);
  const advance = () => {
    show(current + 1);
    if (current === frames.length - 1) setPlaying(false);
    if (timer === undefined || current % Number(speed.value) === 0) saveInAddress();
  };
  timer = playing ? window.setInterval(advance, interval) : undefined;
  html("play").textContent = playing ? "Pause" : "Play";
  html("now").setAttribute("aria-live", playing ? "off" : "polite");
  document.body.style.setProperty("--pace", `${playing ? Math.min(0.8 * interval, 300) : 180}ms`);
}

/** @param {number} index */
function goTo(index) {
  setPlaying(false);
  show(index);
}

/** @param {1 | -1} way */
function stepTurn(way) {
  let index = current + way;
  while (frames[index]?.closesTurn === false) index += way;
  goTo(index);
}

function togglePlay() {
  if (timer === undefined && current === frames.length - 1) show(0);
  setPlaying(timer === undefined);
}

/** @type {[button: string, keys: string[], action: () => void][]} */
const actions = [
  ["first", ["Home"], () => goTo(0)],
  ["previous-turn", ["ArrowUp"], () => stepTurn(-1)],
  ["previous-move", ["ArrowLeft"], () => goTo(current - 1)],
  ["play", [" ", "p", "P"], togglePlay],
  ["next-move", ["ArrowRight"], () => goTo(current + 1)],
  ["next-turn", ["ArrowDown"], () => stepTurn(1)],
  ["last", ["End"], () => goTo(frames.length - 1)],
  ["turn", ["g", "G"], () => turnField.focus()],
];

if (cycleStart >= 0) {
  actions.push(["cycle", ["c", "C"], () => goTo(cycleStart)]);
  const share = cycleStart / (frames.length - 1);
  for (const element of document.querySelectorAll(".needs-cycle")) element.removeAttribute("hidden");
  html("cycle-mark").style.setProperty("--at", `${share}`);
  html("cycle-mark").classList.toggle("late", share > 0.5);
}
for (const [button, , action] of actions) html(button).addEventListener("click", action);
document.addEventListener("pointerdown", () => (tabbed = false));
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  tabbed ||= key === "Tab";
  if (target === turnField && key === "Escape") turnField.value = "";
  if (target === turnField && (key === "Enter" || key === "Escape")) turnField.blur();
  // A control that was reached by Tab keeps its own keys. One that was clicked gives them back.
  const isForControl = tabbed && (target === speed || (key === " " && target instanceof HTMLButtonElement));
  if (event.altKey || event.ctrlKey || event.metaKey || target === turnField || isForControl) return;
  const action = actions.find(([, keys]) => keys.includes(key))?.[2];
  if (!action) return;
  event.preventDefault();
  action();
  if (!event.repeat) saveInAddress();
});
slider.max = `${frames.length - 1}`;
slider.addEventListener("input", () => goTo(Number(slider.value)));
speed.addEventListener("change", () => {
  setPlaying(timer !== undefined);
  if (!tabbed) speed.blur();
});
turnField.addEventListener("change", () => {
  if (turnField.value) goToTurn(turnField.value.replace(/[\s,_]/g, "").replace(/^0+(?=\d)/, ""));
  turnField.value = "";
});
for (const gesture of ["click", "keyup", "change"]) document.addEventListener(gesture, saveInAddress);
window.addEventListener("hashchange", loadFromAddress);

frames[0].places.forEach((_, index) => find(`#piece-${index + 1}`, SVGElement).classList.add(groupClass(index + 1)));
loadFromAddress();
