// The embedded table. All that it shows follows from the settings that the site's element sends.

import { render } from "../ui/dom.js";
import { clearNotices } from "../ui/notices.js";
import { language, t, useLanguage } from "../words/index.js";
import { listenToSite, tellSite } from "./site.js";
import { message, Visit } from "./visit.js";

/** @type {Visit | undefined} */
let visit;

/** @param {import("./site.js").Settings} settings */
function start(settings) {
  visit?.end();
  visit = undefined;
  clearNotices();
  if (!settings.session) render(message(t.noTable, t.noSessionGiven));
  else if (!/^[\w-]+$/.test(settings.session)) render(message(t.noTable, t.noSession));
  else visit = new Visit(settings, () => visit && start(visit.settings));
}

/** @param {Record<string, string>} styles */
function restyle(styles) {
  for (const [name, value] of Object.entries(styles)) {
    const valid = CSS.supports(name === "--startable-font" ? "font-family" : "color", value);
    document.documentElement.style.setProperty(name, valid ? value : null);
  }
}

listenToSite((settings) => {
  restyle(settings.styles);
  useLanguage(settings.language);
  document.documentElement.lang = language();
  // Taking a ticket away means that its player has gone, so nothing of theirs is kept.
  const signedOut = visit?.settings.ticket && !settings.ticket;
  if (visit?.settings.session === settings.session && !signedOut) visit.update(settings);
  else start(settings);
  tellSite({ type: "styled" });
});
