"""The simulated players, and how they are spread over Locust's workers."""
