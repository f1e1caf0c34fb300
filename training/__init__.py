"""Trains the `expert` bot of Startups. `docs/training.md` explains the method."""
