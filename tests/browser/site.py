"""Another site, whose pages embed the table, and a person who visits them."""

import itertools
import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from tests.browser.visitor import Visitor

_HEAD = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>body { margin: 0 } startable-table { height: 100dvh }</style>
<script>
window.heard = [];
for (const name of ["change", "finished", "rematch", "expired", "denied"]) {
  addEventListener(`startable-${name}`, ({ detail }) => heard.push({ name, detail }));
}
</script>
"""


def tags(server_url, *tables):
    """The script, and an element for each dictionary of attributes."""
    script = f'<script type="module" src="{server_url}/static/embed.js"></script>'
    return script + "".join(
        "<startable-table {}></startable-table>".format(
            " ".join(f'{name}="{escape(value)}"' for name, value in attributes.items())
        )
        for attributes in tables
    )


class Site(ThreadingHTTPServer):
    def __init__(self):
        pages = self._pages = {}

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                html, headers = pages.get(self.path, ("", {}))
                self.send_response(200)
                for name, value in {"Content-Type": "text/html", **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(html.encode())

            def log_message(self, *line):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self._numbers = itertools.count()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def publish(self, html, headers=None):
        """Add a page, and return its address."""
        path = f"/{next(self._numbers)}"
        self._pages[path] = _HEAD + html, headers or {}
        return self.url + path


class SiteVisitor(Visitor):
    """Sees the table in a frame that fills the window."""

    def __init__(self, context, url, pace, site):
        super().__init__(context, url, pace)
        self.site = site
        self.allowed.append(f"{site.url}/")
        self.element = self.page.locator("startable-table").first
        # The element's own sentence, for when its frame cannot load.
        self.failure = self.element.get_by_role("alert")
        self.site_failure = self.element.get_by_role("status")

    def _screen(self):
        return self.page.locator("startable-table iframe").first.content_frame

    def visit(self, html, headers=None):
        self.page.goto(self.site.publish(html, headers))
        return self

    def embed(self, **attributes):
        return self.visit(tags(self.url, attributes))

    def sit(self, table, seat=0, **attributes):
        self.embed(session=table.id, ticket=table.seats[seat], **attributes)
        expect(self.prompt).to_be_visible()
        return self

    def watch(self, table):
        return self.embed(session=table.id)

    def set(self, **properties):
        self.element.evaluate("(it, values) => void Object.assign(it, values)", properties)

    def heard(self, name, at_least=0):
        """The details of the events of this name so far."""
        events = f"heard.filter((event) => event.name === '{name}')"
        self.page.wait_for_function(f"{events}.length >= {at_least}", polling=50)
        return self.page.evaluate(f"{events}.map((event) => event.detail)")
