// A link as a QR code. It is drawn here, so an invite's link is sent nowhere.

import { generate } from "../vendor/lean-qr.js";
import { h } from "./dom.js";

// A scanner needs this many blank squares on each side.
const MARGIN = 4;

/** The last link that was drawn, since a lobby is redrawn often. */
let drawn = { link: "", src: "" };

/** @param {string} link @param {string} caption */
export function qrCode(link, caption) {
  if (drawn.link !== link) drawn = { link, src: picture(link) };
  return h(
    "figure.qr",
    h("span", h("img", { src: drawn.src, alt: caption })),
    h("figcaption", caption),
  );
}

/** An SVG, as a `data:` address. @param {string} link */
function picture(link) {
  const code = generate(link);
  let squares = "";
  for (let y = 0; y < code.size; y++) {
    for (let x = 0; x < code.size; x++) {
      if (code.get(x, y)) squares += `M${x + MARGIN} ${y + MARGIN}h1v1h-1z`;
    }
  }
  const side = code.size + 2 * MARGIN;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${side} ${side}">
    <rect width="100%" height="100%" fill="white"/><path d="${squares}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
