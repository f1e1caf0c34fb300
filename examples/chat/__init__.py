"""A chat bot that hosts both games and keeps no state."""
