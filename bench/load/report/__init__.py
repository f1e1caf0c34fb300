"""What a run found, and how it is shown. Nothing here imports Locust."""
