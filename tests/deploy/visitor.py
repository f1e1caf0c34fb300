"""Runs in a pod, as the service's users. It needs only the standard library.

Port 8080 relays to the Service, since `kubectl port-forward` would keep to one pod. Port 9000 takes
webhooks, and prints each on a line.
"""

import asyncio
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        print(self.rfile.read(int(self.headers["Content-Length"])).decode(), flush=True)
        self.send_response_only(204)
        self.end_headers()


async def copy(reader, writer):
    with closing(writer), suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)


async def relay(from_client, to_client):
    with closing(to_client):
        try:
            from_service, to_service = await asyncio.open_connection("startable", 80)
        except OSError:
            await from_client.read(65536)  # closing with unread data would end the port-forward
        else:
            await asyncio.gather(copy(from_client, to_service), copy(from_service, to_client))


async def main():
    server = await asyncio.start_server(relay, "127.0.0.1", 8080)
    # The pod is ready once this port is open, so it opens last.
    Thread(target=ThreadingHTTPServer(("", 9000), Receiver).serve_forever, daemon=True).start()
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main())
