// Tells a player who is looking elsewhere that it is their turn, if they have asked for that.

import { prefer, preference } from "./storage.js";

const CHIME_HERTZ = [660, 880];
const NOTE_SECONDS = 0.16;

/** @type {AudioContext | undefined} */
let audio;

export const alertsAreOn = () => preference("alerts") === "on";

/** @param {boolean} on @param {Notifier} notifier */
export function setAlerts(on, notifier) {
  prefer("alerts", on ? "on" : "off");
  if (!on) return;
  notifier.ask();
  chime();
}

/** @param {Notifier} notifier @param {string} title @param {string} body */
export function alertIfAway(notifier, title, body) {
  if (!alertsAreOn() || document.hasFocus()) return;
  chime();
  notifier.show(title, body);
}

function speakers() {
  audio ??= new AudioContext();
  // This fails on a device with no sound, where the notification has to do.
  audio.resume().catch(() => {});
  return audio;
}

function chime() {
  const context = speakers();
  CHIME_HERTZ.forEach((frequency, index) => {
    const start = context.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const note = new OscillatorNode(context, { frequency });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.3, start).exponentialRampToValueAtTime(0.001, end);
    note.connect(volume).connect(context.destination);
    note.start(start);
    note.stop(end);
  });
}

// A browser lets a page start its sound only during a tap, so that is done ahead of need.
addEventListener("click", () => alertsAreOn() && speakers());
