// A ticket outlives the login that it was made for. So when one tab logs out, the browser's other
// tabs reload, and none of them goes on showing that user's cards.

const tabs = new BroadcastChannel("logged-out");
if (location.pathname === "/login") tabs.postMessage(null);
else tabs.addEventListener("message", () => location.reload());
