"""HTTP: thin routes, problems, streams and the OpenAPI document."""
