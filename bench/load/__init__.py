"""The load test: each Locust user is one player, at whole games of both kinds."""
