"""What `startable arena` does: load bots, play them on the same deals, and compare them."""
