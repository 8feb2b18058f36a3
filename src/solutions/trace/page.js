// Plays the one recording of page.html, and keeps the place in the address.
import { html } from "./player/dom.js";
import { Player } from "./player/player.js";

/** @type {import("./player/recording.js").Recording} */
const recording = JSON.parse(html("recording").textContent ?? "");
/** @type {Player} */
const player = new Player({
  onMissingTurn: () => player.refuseTurn(`This page holds only turns ${html("windows").textContent}.`),
  onRest: saveInAddress,
});

/** Browsers limit how often the address may change, so this is called after a gesture and not for every frame. */
function saveInAddress() {
  const address = `#${new URLSearchParams(player.place)}`;
  if (address !== location.hash && (!player.isAtFirstFrame || location.hash)) history.replaceState(null, "", address);
}

function loadFromAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  player.goToTurn(place.get("turn") ?? recording.clips[0].after, place.get("piece") ?? undefined);
}

for (const gesture of ["click", "keyup", "change"]) document.addEventListener(gesture, saveInAddress);
window.addEventListener("hashchange", loadFromAddress);
player.load(recording);
loadFromAddress();
