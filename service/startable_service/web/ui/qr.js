// A link as a QR code, which the server draws.

import { h } from "./dom.js";

/** By link, the picture as a `data:` address, or `null` while there is none. @type {Map<string, string | null>} */
const pictures = new Map();

/** @param {string} link @param {string} caption @param {() => void} redraw */
export function qrCode(link, caption, redraw) {
  if (!pictures.has(link)) load(link, redraw);
  const src = pictures.get(link);
  // The picture's room is kept while it loads, so that nothing moves when it comes.
  return h(
    "figure.qr",
    h("span", src && h("img", { src, alt: caption })),
    h("figcaption", caption),
  );
}

/** @param {string} link @param {() => void} redraw */
async function load(link, redraw) {
  pictures.set(link, null);
  try {
    const response = await fetch("static/qr", { method: "POST", body: link });
    if (!response.ok) throw new Error(response.statusText);
    pictures.set(link, await response.text());
    redraw();
  } catch {
    // The link can still be copied, and the next redraw asks again.
    pictures.delete(link);
  }
}
