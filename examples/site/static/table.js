const table = document.querySelector("startable-table");
const { user } = document.body.dataset;

// The table calls this for a new ticket or a rematch, and again until it gets an answer.
table.fetchTicket = ({ session, need, signal }) =>
  fetch(`/games/${session}/${need}?user=${user}`, { method: "POST", signal });

// The user has logged out or lost their seat, and the page will say so.
table.addEventListener("startable-denied", () => location.reload());

// The address follows the table to a rematch.
table.addEventListener("startable-change", ({ detail }) => {
  history.replaceState(null, "", `/games/${detail.id}`);
});
