"""`make bench`: what a move costs, beside boardgame.io, and the service's other figures."""
