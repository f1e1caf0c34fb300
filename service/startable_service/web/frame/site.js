// Messages between this frame and the <startable-table> element on the site's page.

import allowedOrigins from "./origins.js";

/**
 * The element's attributes and style variables. One that is not set is empty.
 * @typedef {object} Settings
 * @property {string} session
 * @property {string} ticket
 * @property {string} language
 * @property {boolean} rematch
 * @property {Record<string, string>} styles
 */

/**
 * Asks the element to fire `startable-<name>`. With `once`, it fires only once for that value.
 * @typedef {{type: "event", name: string, session: string, detail?: View, once?: string}} TableEventMessage
 * @typedef {{type: "ready", greeting: string} | {type: "arrived" | "styled" | "allow-notifications"}} Signal
 * @typedef {TableEventMessage | Signal | {type: "notify", title: string, body: string}} Message
 */

let siteOrigin = "";

/** Calls `apply` with the element's settings, and again after each change. @param {(settings: Settings) => void} apply */
export function listenToSite(apply) {
  // Only the element hears this, so it marks the element's messages. Their `source` would not, since
  // an element that is moved to another window still speaks from its first one.
  const greeting = crypto.getRandomValues(new Uint32Array(4)).join();
  addEventListener("message", ({ origin, data }) => {
    // The page's policy already limits who may frame it, but a proxy could drop that header.
    if (data?.greeting !== greeting || !allowedOrigins.test(origin)) return;
    siteOrigin = origin;
    apply(data.settings);
  });
  // The site's origin is not known yet.
  parent.postMessage({ type: "ready", greeting }, "*");
}

/** @param {Message} message */
export const tellSite = (message) => parent.postMessage(message, siteOrigin);
