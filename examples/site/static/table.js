// Gives the embedded table a new ticket when its old one ends, and takes it to a rematch.

const table = document.querySelector("startable-table");
const trouble = document.querySelector("#trouble");

table.addEventListener("startable-expired", () => showSeat("ticket"));
table.addEventListener("startable-rematch", () => showSeat("rematch"));

/** Asks the site for a session and a ticket, and shows them in the table. */
async function showSeat(route) {
  const answer = await fetch(`/games/${table.getAttribute("session")}/${route}`, {
    method: "POST",
    headers: { "X-CSRFToken": document.querySelector("[name=_csrf_token]").value },
  }).catch(() => null);

  // Someone who has logged out or lost their seat gets the page that says so.
  if ([401, 403, 404].includes(answer?.status)) return location.reload();
  trouble.hidden = Boolean(answer?.ok);
  if (!answer?.ok) return setTimeout(showSeat, 3000, route);

  const { session, ticket } = await answer.json();
  table.setAttribute("session", session);
  table.setAttribute("ticket", ticket);
  history.replaceState(null, "", `/games/${session}`);
}
