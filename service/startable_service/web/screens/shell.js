// What surrounds the table on the ordinary page: its links, its storage and the host's controls.

import { invitation, startControls } from "./lobby.js";
import { recall, remember } from "./memory.js";
import { credits, masthead } from "./page.js";
import { ending } from "./rematch.js";
import { seatControls, tableControls } from "./seats.js";

/** @type {Notifier} */
const notifier = {
  // A plain-http origin, and some phones, have no notifications. The sound still plays there.
  ask: () => window.Notification?.requestPermission(),
  show(title, body) {
    if (window.Notification?.permission !== "granted") return;
    try {
      const notification = new Notification(title, { body, icon: "static/icon.svg" });
      notification.onclick = () => focus();
      addEventListener("focus", () => notification.close(), { once: true });
    } catch {
      // Chrome on Android has the class, but lets only a service worker notify.
    }
  },
};

/** @param {string} id @returns {Shell} */
export const pageShell = (id) => ({
  masthead,
  credits,
  recall: () => recall(id),
  remember: (notes) => remember(id, notes),
  notifier,
  ending,
  hostToken: () => recall(id).host,
  invitation,
  startControls,
  seatControls,
  tableControls,
});
