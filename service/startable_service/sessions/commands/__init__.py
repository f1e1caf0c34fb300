"""What changes a session: creating it, moves, and changes to its seats."""
