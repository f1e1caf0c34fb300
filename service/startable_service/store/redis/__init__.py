"""The store that users deploy: one Redis, Sentinel or Cluster."""
