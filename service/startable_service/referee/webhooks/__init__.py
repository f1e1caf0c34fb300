"""Telling apps what happens. The log is the queue: only how far delivery has got is stored."""
