// Keeps "My games" up to date while it is in sight, with its times in the user's own zone.

const REFRESH_MS = 5000;
const TIME = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

const list = document.querySelector("#my-games");

function writeTimes(part) {
  for (const time of part.querySelectorAll("time")) {
    time.textContent = TIME.format(new Date(time.dateTime));
  }
}

async function refresh() {
  if (document.hidden) return;
  const html = await fetch(location.href, { signal: AbortSignal.timeout(REFRESH_MS) })
    .then((answer) => answer.ok && answer.text())
    .catch(() => null);
  if (!html) return; // the next refresh tries again

  const { body } = new DOMParser().parseFromString(html, "text/html");
  if (body.dataset.user !== document.body.dataset.user) return location.reload();
  const fresh = body.querySelector("#my-games");
  writeTimes(fresh);
  if (!fresh.isEqualNode(list)) list.replaceChildren(...fresh.childNodes);
}

writeTimes(list);
setInterval(refresh, REFRESH_MS);
document.addEventListener("visibilitychange", refresh);
