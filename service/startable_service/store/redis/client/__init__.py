"""Talking to Redis: connections, pipelines, subscriptions and finding the masters."""
