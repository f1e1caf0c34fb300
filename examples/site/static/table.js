// Gives the embedded table a new ticket when its old one ends, and takes it to a rematch.

const table = document.querySelector("startable-table");
const trouble = document.querySelector("#trouble");

table.addEventListener("startable-expired", () => showSeat("ticket"));
table.addEventListener("startable-rematch", () => showSeat("rematch"));

/** Asks the site for a session and a ticket, and shows them in the table. */
async function showSeat(route, from = table.session) {
  const answer = await fetch(`/games/${from}/${route}`, {
    method: "POST",
    headers: { "X-CSRFToken": document.querySelector("[name=_csrf_token]").value },
  }).catch(() => null);
  const seat = answer?.ok && (await answer.json());
  trouble.hidden = true;
  if (table.session !== from) return; // the player has gone on to the rematch meanwhile

  if (seat) {
    table.session = seat.session;
    table.ticket = seat.ticket;
    history.replaceState(null, "", `/games/${seat.session}`);
  } else if ([401, 403, 404].includes(answer?.status)) {
    location.reload(); // they have logged out or lost their seat, and the page will say so
  } else {
    trouble.hidden = false;
    setTimeout(showSeat, 3000, route, from);
  }
}
