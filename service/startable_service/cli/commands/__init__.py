"""Each module here is a command. Its docstring is the help, and it has `add_arguments` and `run`.

Every start imports all of them, so a module that is slow to import is imported inside `run`.
"""
