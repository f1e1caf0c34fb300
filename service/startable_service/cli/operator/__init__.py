"""What the operator's commands do to a store: back it up, restore it, list, delete and export."""
