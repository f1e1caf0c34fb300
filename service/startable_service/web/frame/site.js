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
 * @typedef {{type: "ready"} | {type: "styled"} | {type: "allow-notifications"}} Signal
 * @typedef {TableEventMessage | Signal | {type: "notify", title: string, body: string}} Message
 */

let siteOrigin = "";

/** Calls `apply` with the element's settings, and again after each change. @param {(settings: Settings) => void} apply */
export function listenToSite(apply) {
  addEventListener("message", ({ origin, source, data }) => {
    // The page's policy already limits who may frame it, but a proxy could drop that header.
    if (source !== parent || !allowedOrigins.test(origin)) return;
    if (typeof data?.session !== "string") return;
    siteOrigin = origin;
    apply(data);
  });
  // The site's origin is not known yet, and this greeting holds no secret.
  parent.postMessage({ type: "ready" }, "*");
}

/** @param {Message} message */
export const tellSite = (message) => parent.postMessage(message, siteOrigin);
