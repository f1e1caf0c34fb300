"""What the API serves that belongs to no session: the list of games, and Stella's grid image."""
