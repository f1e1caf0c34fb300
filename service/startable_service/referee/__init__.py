"""Where the pure sessions meet the store: load, decide, commit, notify."""
