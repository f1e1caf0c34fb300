"""What the routes ask of the referee: create, change, list, and read history."""
