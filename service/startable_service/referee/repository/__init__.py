"""Loading sessions from the store, and committing changes to them."""
