"""The HTTP service. Its routes, flags and settings are public; its Python names are private."""
