"""What a move costs, beside boardgame.io: `make bench`."""
