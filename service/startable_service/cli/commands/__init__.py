"""A module for each command: its docstring is the help, and it has `add_arguments` and `run`.

All are imported at every start, so whatever is slow to import waits until `run`.
"""
