// Tells the element that this page was let into its frame. It imports nothing, so that it runs at
// once, and the element can tell a table that is slow to load from one that was blocked.

parent.postMessage({ type: "arrived" }, "*");
