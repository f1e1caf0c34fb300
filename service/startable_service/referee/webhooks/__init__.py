"""Webhooks. A session's log is the queue, so the store keeps only how far delivery has got."""
