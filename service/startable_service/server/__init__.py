"""Running the process: its socket, connections, workers and signals. Only this knows uvicorn."""
