// Words for what went wrong. They sit outside the screens, in regions that screen readers watch.

const NOTICE_MS = 9000;

const notice = document.getElementById("notice");
const connection = document.getElementById("connection");
let timer;

/** Only a popover that was opened later can lie above a modal dialog. */
function raise() {
  notice.parentElement.togglePopover(false);
  notice.parentElement.togglePopover(true);
}

export function notify(text) {
  raise();
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

export function showConnection(connected) {
  const text = connected ? "" : "Connection lost. Trying again…";
  if (connection.textContent === text) return;
  raise();
  connection.textContent = text;
}

export function clearNotices() {
  notice.replaceChildren();
  connection.replaceChildren();
}

/** Runs requests for the player, and tells them of any delay or refusal. */
export async function attempt(requests) {
  const delay = "The server is not answering. Trying again…";
  notice.replaceChildren();
  try {
    await requests({ onRetry: () => notify(delay) });
    if (notice.textContent === delay) notice.replaceChildren();
  } catch (problem) {
    if (!problem.code) throw problem;
    notify(problem.message);
  }
}

notice.addEventListener("click", () => notice.replaceChildren());
