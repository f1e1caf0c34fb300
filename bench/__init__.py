"""Benchmarks and the load test. They are not part of the package."""
