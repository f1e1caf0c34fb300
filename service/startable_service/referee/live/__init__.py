"""Tells open streams and long polls that their session has changed."""
