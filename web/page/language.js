// Puts the page into English or Korean.
import { html } from "../../src/solutions/trace/player/dom.js";
import { ENGLISH } from "./english.js";
import { KOREAN_LABELS } from "./korean-labels.js";
import { KOREAN } from "./korean.js";

const LANGUAGE_KEY = "stackloop-language";

/** The words of the present language. */
export let say = ENGLISH;

/** Each text node and attribute that has a translation, with its English. */
const labels = [...document.body.querySelectorAll(":not(script)")]
  .flatMap((parent) => [...parent.childNodes, ...["aria-label", "placeholder", "title"].flatMap((name) => parent.getAttributeNode(name) ?? [])])
  .map((node) => ({ node, english: node.nodeValue ?? "" }))
  .filter(({ english }) => Object.hasOwn(KOREAN_LABELS, english.trim()));

/** @param {string} language */
function speak(language) {
  const isKorean = language === "ko";
  say = isKorean ? KOREAN : ENGLISH;
  document.documentElement.lang = isKorean ? "ko" : "en";
  for (const { node, english } of labels) {
    node.nodeValue = isKorean ? english.replace(english.trim(), KOREAN_LABELS[english.trim()]) : english;
  }
  html("language").textContent = say.otherLanguage;
  html("language").lang = isKorean ? "en" : "ko";
}

/** A browser may deny storage, and then the choice lasts only as long as the page. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** Starts in the language that was last picked, or else in the browser's. @param {() => void} onSwitch */
export function offerLanguages(onSwitch) {
  const preferred = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => tag === "ko" || tag === "en");
  speak(storage()?.getItem(LANGUAGE_KEY) ?? preferred ?? "en");
  html("language").addEventListener("click", () => {
    speak(html("language").lang);
    storage()?.setItem(LANGUAGE_KEY, document.documentElement.lang);
    onSwitch();
  });
}
