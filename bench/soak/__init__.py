"""The soak test: many keyed moves through crashes, and a check that none is lost or doubled."""
