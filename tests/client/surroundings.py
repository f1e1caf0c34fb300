"""What stands around the client in real life: a proxy, a site, and a store that loses moves."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from redis import Redis

from harness.processes import Process, free_port
from harness.proxy import nginx_command

_NGINX = """
pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    server {{
        listen 127.0.0.1:{port};
        location /games/ {{
            proxy_pass http://127.0.0.1:{upstream}/;
            proxy_ignore_headers X-Accel-Buffering;
            gzip on;
            gzip_types text/event-stream;
        }}
    }}
}}
"""


class BufferingProxy(Process):
    """nginx, with the server under a path prefix. It holds streams back, to compress them."""

    def __init__(self, folder, upstream):
        port, settings = free_port(), folder / "nginx.conf"
        self.url = f"http://127.0.0.1:{port}/games"
        settings.write_text(_NGINX.format(port=port, upstream=upstream))
        super().__init__(nginx_command(settings), port, folder)


class StaticSite(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder))
        self.url = f"http://localhost:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=(0.01,)).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


@contextmanager
def lost_afterwards(store, table):
    """Whatever happens to the table in this block is then lost, as in a failover."""
    with Redis.from_url(store.url) as redis:
        before = {key: redis.dump(key) for key in redis.keys(f"*{table.id}*")}
        yield
        with redis.pipeline() as together:
            together.delete(*redis.keys(f"*{table.id}*"))
            for key, value in before.items():
                together.restore(key, 3_600_000, value)
            together.execute()
