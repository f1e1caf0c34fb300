"""What a caller sees of a session: Views, events, text, history and records."""
