import json
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

pytest.register_assert_rewrite("tests.browser.visitor")

from tests.browser.site import Site, SiteVisitor  # noqa: E402
from tests.browser.visitor import Visitor  # noqa: E402
from tests.support.client import Api  # noqa: E402
from tests.support.patched import with_movable_clock  # noqa: E402

expect.set_options(timeout=15_000)

# Even when headless, each window would build an address bar's pop-ups and emulate a GPU.
LEAN = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
]


# Playwright keeps an event loop running, which would break `asyncio.run` in later modules.
@pytest.fixture(scope="module")
def browser():
    # The headless shell is the same engine without the browser's windows, and takes less CPU.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    assert chromium, "The browser tests need `chromium` or its headless shell on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=LEAN)


@pytest.fixture
def referee(embedded):
    """A client of the server that the browsers visit."""
    return Api(embedded.url)


@pytest.fixture(scope="session")
def site():
    with Site() as server:
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def movable(tmp_path_factory, site):
    """A server whose clock can `skip`. It has an app, and names the origins that may embed it."""
    key = "the-sites-key-for-these-tests"
    origins = f"{site.url},http://*.localhost:{site.server_port}"
    flags = ("--apps", json.dumps({"site": {"keys": [key]}}), "--cors-origins", origins)
    # A page learns the server's time from the `Date` header, so that must move too.
    code = "time.time = lambda: time.time_ns() / 10**9"
    with with_movable_clock(tmp_path_factory.mktemp("movable"), *flags, code=code) as server:
        server.app_key = key
        yield server


@pytest.fixture
def visitor(browser, embedded):
    """Call this for a new person, with a browser of their own. Any fault there fails the test."""
    visitors = []

    def arrive(server=embedded, *, beside=None, pace="instant", kind=Visitor, **options):
        """With `beside`, this is another tab of that visitor's browser."""
        options = {"reduced_motion": "reduce", "locale": "en-GB", **options}
        context = beside.page.context if beside else browser.new_context(**options)
        visitors.append(kind(context, server.url, pace))
        return visitors[-1]

    yield arrive
    for each in visitors:
        each.page.context.close()
    for each in visitors:
        each.check()


@pytest.fixture
def member(visitor, site):
    """Like `visitor`, for a person at a site that embeds the table."""
    return partial(visitor, kind=partial(SiteVisitor, site=site))


@pytest.fixture(params=["page", "frame"])
def player(request, visitor, member):
    """Runs a test at the ordinary table, and again at the embedded one."""
    return visitor if request.param == "page" else member
