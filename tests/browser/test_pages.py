"""The API reference at /docs, and both pages under a path prefix."""

import shutil
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from harness.processes import Process, free_port
from tests.support.client import ok

NGINX = """
daemon off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
  scgi_temp_path .;
  server {{ listen 127.0.0.1:{port}; location /games/ {{ proxy_pass {url}/; }} }}
}}
"""


@pytest.fixture
def prefixed(owned, embedded, tmp_path):
    """The server behind nginx, at /games/. Every visitor checks that no request leaves that."""
    port = free_port()
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, url=embedded.url))
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    owned(Process([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], port, tmp_path))
    return SimpleNamespace(url=f"http://127.0.0.1:{port}/games")


def try_out(reader, path, **parameters):
    block = reader.page.locator(".opblock-get", has=reader.page.locator(f'[data-path="{path}"]'))
    block.locator(".opblock-summary-control").click()
    for name, value in parameters.items():
        block.get_by_placeholder(name, exact=True).fill(value)
    block.get_by_role("button", name="Execute").click()
    return block.locator(".live-responses-table")


def test_the_table_works_under_a_prefix(prefixed, visitor):
    aya = visitor(prefixed)
    link = aya.invite()
    assert link.startswith(f"{prefixed.url}/#/join/")
    ben = visitor(prefixed).join(link, "Ben")
    aya.take_turn("Discard")
    expect(ben.page.locator(".market .card")).to_have_count(1)
    expect(aya.open().page.locator(".cover img[data-loaded]")).to_have_count(3)


def test_the_reference_works_under_a_prefix_and_sends_the_last_token_given(
    prefixed, visitor, referee
):
    table = referee.create()
    paths = ok(referee.get("/openapi.json"))["paths"]
    reader = visitor(prefixed).open("/docs/")
    operations = reader.page.locator(".opblock [data-path^='/']")
    expect(operations).to_have_count(sum(len(methods) for methods in paths.values()))

    reader.page.locator(".auth-wrapper .authorize").click()
    for role, token in (("host", table.host), ("seat", table.seats[1])):
        form = reader.page.locator(
            ".auth-container", has=reader.page.locator(f"code:text-is('{role}')")
        )
        form.get_by_role("textbox").fill(token)
        form.get_by_role("button", name="Apply credentials").click()
    expect(reader.button("Remove authorization")).to_have_count(1)
    reader.page.locator(".close-modal").click()
    expect(try_out(reader, "/v1/sessions/{id}", id=table.id)).to_contain_text('"you": 1')


@pytest.mark.parametrize("path", ["/", "/docs", "/static/main.js", "/openapi.json"])
def test_head_gives_a_pages_headers(referee, path):
    head = referee.request("HEAD", path)
    assert (head.status_code, head.content) == (200, b"")
    assert int(head.headers["content-length"]) == len(referee.get(path).content)
