// Notices of what went wrong. They sit outside the screens, in regions that screen readers watch.

import { explain } from "../server.js";
import { t } from "../words/index.js";
import { byId } from "./dom.js";

const NOTICE_MS = 9000;

const notice = byId("notice");
const connection = byId("connection");
let timer = 0;
/** What each region was last told to say. A page translator may have changed what it shows. */
const said = new Map();

/** @param {HTMLElement} region @param {string} text */
function say(region, text) {
  // Only a popover that was opened later can lie above a modal dialog.
  region.parentElement?.togglePopover(false);
  region.parentElement?.togglePopover(true);
  region.textContent = text;
  said.set(region, text);
}

/** @param {string} text */
export function notify(text) {
  say(notice, text);
  clearTimeout(timer);
  timer = setTimeout(() => say(notice, ""), NOTICE_MS);
}

/** @param {boolean} connected */
export function showConnection(connected) {
  const text = connected ? "" : t.connectionLost;
  if (said.get(connection) !== text) say(connection, text);
}

export function clearNotices() {
  say(notice, "");
  say(connection, "");
}

/**
 * Runs requests for the player, and tells them of any delay or refusal. Resolves to whether the
 * requests succeeded.
 * @param {(options: {onRetry: () => void}) => Promise<unknown>} requests
 */
export async function attempt(requests) {
  say(notice, "");
  try {
    await requests({ onRetry: () => notify(t.retrying) });
    if (said.get(notice) === t.retrying) say(notice, "");
    return true;
  } catch (problem) {
    notify(explain(problem));
    return false;
  }
}

notice.addEventListener("click", () => say(notice, ""));
