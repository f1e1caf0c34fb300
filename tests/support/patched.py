"""A real server in which something has been changed."""

import sys

from harness.processes import Process, free_port


def patched(folder, code, *flags):
    """A server that runs this code first."""
    port = free_port()
    script = f"import sys\n{code}\nfrom startable_service.cli import main\nmain()"
    command = [sys.executable, "-c", script, "serve", "--port", str(port), *flags]
    server = Process(command, port, folder)
    server.url = f"http://127.0.0.1:{port}"
    return server
