"""What a session is, who may use it, and how it is stored."""
