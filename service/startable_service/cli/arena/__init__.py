"""What `startable arena` does: load bots, play them over shared deals, and rank them."""
