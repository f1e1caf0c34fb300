// The page's language. Rules, prompts and events come from the server, already in it.

import { prefer, preference } from "../ui/storage.js";
import en from "./en.js";
import ja from "./ja.js";

export const LANGUAGES = { en: "English", ja: "日本語" };

let chosen = preference("language");

/** The one that was chosen, or else the browser's. @returns {keyof LANGUAGES} */
export function language() {
  const wishes = [chosen, ...navigator.languages].map((tag) => tag?.toLowerCase().split(/[-_]/)[0]);
  return wishes.find((wish) => wish === "en" || wish === "ja") ?? "en";
}

/** Sets the language of this page alone. @param {string} tag such as `ja` or `en-GB` */
export function useLanguage(tag) {
  chosen = tag;
}

/** Switches to a language, and remembers it. @param {string} choice */
export function speak(choice) {
  prefer("language", choice);
  useLanguage(choice);
  dispatchEvent(new Event("languagechange"));
}

/**
 * Phrases that follow the page's language. The type check fails if one lacks a translation.
 * @template {object} T @param {T} en @param {NoInfer<T>} ja @returns {T}
 */
export const translated = (en, ja) =>
  new Proxy(en, { get: (_, name) => Reflect.get({ en, ja }[language()], name) });

export const t = translated(en, ja);
