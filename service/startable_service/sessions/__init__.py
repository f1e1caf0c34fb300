"""What a session does: seats, tokens, moves, bots, clocks and Views. Pure; time is passed in."""
