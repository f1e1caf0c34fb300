"""The API reference at /docs, and every page behind nginx: under a prefix, or with a password."""

import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from playwright.sync_api import expect

from harness.processes import Process, free_port
from tests.support.client import ok

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
  scgi_temp_path .;
  {}
}}
"""
PREFIX = "server { listen 80; location /games/ { proxy_pass http://127.0.0.1:8000/; } }"
PLAIN_PASSWORD = """server {
  listen 80;
  location /static/embed { proxy_pass http://127.0.0.1:8000; }
  location / {
    auth_basic "Games"; auth_basic_user_file /etc/nginx/htpasswd; proxy_pass http://127.0.0.1:8000;
  }
}"""
LOGIN = {"username": "aya", "password": "open sesame"}


@pytest.fixture
def behind_nginx(owned, embedded, tmp_path):
    """Call this with a configuration for ports 80 and 8000, to put it in front of the server."""

    def start(configuration, prefix=""):
        port = free_port()
        (tmp_path / "htpasswd").write_text("{username}:{{PLAIN}}{password}\n".format(**LOGIN))
        for usual, ours in (
            ("listen 80", f"listen 127.0.0.1:{port}"),
            ("http://127.0.0.1:8000", embedded.url),
            ("/etc/nginx", str(tmp_path)),
        ):
            configuration = configuration.replace(usual, ours)
        (tmp_path / "nginx.conf").write_text(NGINX.format(configuration))
        nginx = shutil.which("nginx") or "/usr/sbin/nginx"
        owned(Process([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"], port, tmp_path))
        return SimpleNamespace(url=f"http://127.0.0.1:{port}{prefix}")

    return start


@pytest.fixture
def prefixed(behind_nginx):
    """The server at /games/. Every visitor checks that no request leaves that."""
    return behind_nginx(PREFIX, "/games")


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
    expect(aya.page.locator(".qr img")).to_be_visible()
    ben = visitor(prefixed).join(link, "Ben")
    aya.take_turn("Discard")
    expect(ben.page.locator(".market .card")).to_have_count(1)
    expect(aya.open().page.locator(".cover img[data-loaded]")).to_have_count(3)


def test_the_embedded_table_works_under_a_prefix(prefixed, member, referee):
    aya = member(prefixed).sit(referee.create("stella"))
    expect(aya.screen.locator(".face img[data-loaded]")).to_have_count(15)


def test_a_proxys_password_is_named_as_the_cause(behind_nginx, player, referee):
    table = referee.create()
    aya = player(behind_nginx(PLAIN_PASSWORD), http_credentials=LOGIN).open()
    aya.expects_failed_requests = True
    expect(aya.watch(table).text("asks for a password")).to_be_visible()


def test_the_documented_way_to_ask_for_a_password_works(behind_nginx, visitor, member, referee):
    page = (Path(__file__).parents[2] / "docs/table.md").read_text()
    [recipe] = [it for it in re.findall("```nginx\n(.*?)```", page, re.S) if "auth_basic" in it]
    proxy = behind_nginx(recipe)
    for headers in ({}, {"Authorization": "Bearer x"}, {"Cookie": "startable_pass=x"}):
        refusal = httpx.get(f"{proxy.url}/v1/games", headers=headers)
        assert (refusal.status_code, refusal.headers.get("set-cookie")) == (401, None)

    aya = visitor(proxy, http_credentials=LOGIN)
    ben = visitor(proxy, http_credentials=LOGIN).join(aya.invite(), "Ben")
    aya.take_turn("Discard")
    expect(ben.page.locator(".market .card")).to_have_count(1)
    member(proxy, beside=aya).sit(referee.create()).draw()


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
