// A ticket outlives the login that it was made for. So each page notes whom it was made for, and
// reloads once a newer page is somebody else's, or nobody's. No tab goes on showing another's cards.

const { user } = document.body.dataset;
localStorage.setItem("user", user);

function check() {
  if (localStorage.getItem("user") === user) return;
  document.body.replaceChildren(); // at once, since the reload may be slow
  location.reload();
}

addEventListener("storage", check);
// A tab that was asleep, or kept for the Back button, may have missed that event.
document.addEventListener("visibilitychange", check);
