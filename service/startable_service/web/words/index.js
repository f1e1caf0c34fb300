// The page's language. Rules, prompts and events come from the server, already in it.

import { prefer, preference } from "../client/storage.js";
import en from "./en.js";
import ja from "./ja.js";

export const LANGUAGES = { en: "English", ja: "日本語" };

/** The one that was chosen here, or else the browser's. @returns {keyof LANGUAGES} */
export function language() {
  const wishes = [preference("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wishes.find((wish) => wish === "en" || wish === "ja") ?? "en";
}

/** @param {string} choice */
export function speak(choice) {
  prefer("language", choice);
  dispatchEvent(new Event("languagechange"));
}

/**
 * Phrases that follow the page's language. The type check fails if one lacks a translation.
 * @template {object} T @param {T} en @param {NoInfer<T>} ja @returns {T}
 */
export const translated = (en, ja) =>
  new Proxy(en, { get: (_, name) => Reflect.get({ en, ja }[language()], name) });

export const t = translated(en, ja);
