"""Starts real processes on loopback, for the tests, the benchmarks and the examples."""
