"""A person at the browser table, who knows only what the page shows."""

import json
import time
from email.utils import parsedate_to_datetime

from playwright.sync_api import expect

from harness.processes import wait_until

PHONE = {"width": 360, "height": 560}
ON_A_PHONE = {"viewport": PHONE, "has_touch": True, "is_mobile": True}

_REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (e) => console.error(`CSP: ${e.violatedDirective}`));
"""
# What a plain-http origin on a local network lacks.
_LEAVE_SECURE_CONTEXT = """
delete Crypto.prototype.randomUUID;
delete Navigator.prototype.clipboard;
"""
# The page ignores hasty taps, and a test's are all hasty. `settling` scales the moment in which a
# changed control takes none. While it is 0, the finger also touches elsewhere between two taps.
_EXCUSE_HASTE = """
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  return animate.call(this, frames, frames.pointerEvents ? timing * window.settling : timing);
};
const touchElsewhere = () => dispatchEvent(new PointerEvent("pointerdown", { clientX: -100 }));
addEventListener("pointerdown", (e) => e.isTrusted && !settling && touchElsewhere(), true);
window.settling = 0;
"""
# Playwright's clock fakes events' times, but not the animations' that taps are judged against.
_SAVE_EVENT_TIMES = """
window.realTimeStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
"""
_RESTORE_EVENT_TIMES = """
if (window.realTimeStamp) void Object.defineProperty(Event.prototype, "timeStamp", realTimeStamp);
"""
_MOVES = """[aria-busy=false] :is(
    .pile:enabled, .moves :enabled, [data-verb=reveal] .face, .dock [data-primary]:enabled,
    .grid:not(:has([data-marked])) [data-verb=mark] .face
)"""


def stop_time(visitor, ahead=60):
    """Stop the page's clock. It must start ahead of where it stands, so it is wound back first."""
    visitor.page.clock.install(time=time.time() + ahead - 600)
    visitor.page.clock.pause_at(time.time() + ahead)
    visitor.page.add_init_script(_RESTORE_EVENT_TIMES)
    for frame in visitor.page.frames:
        frame.evaluate(_RESTORE_EVENT_TIMES)
    return visitor


def skip(server, table, seconds):
    """Move a server's clock on, and wait until its `Date` header, which pages go by, has too."""

    def server_time():
        return parsedate_to_datetime(table.get().headers["date"]).timestamp()

    before = server_time()
    server.skip(seconds)
    wait_until(lambda: server_time() > before + seconds - 2)


def answer_first_read(visitor, view):
    """Have the page start from this View, and hear of the real table only after it."""
    read = f"**/sessions/{view['id']}?*seen=0"
    visitor.page.route(read, lambda route: route.fulfill(json=view), times=1)


def finish_round(table):
    rounds = len(table.view()["state"]["results"])
    while len(table.play(1)["state"]["results"]) == rounds:
        pass


class Visitor:
    def __init__(self, context, url, pace="instant"):
        self.url = url
        self.allowed = [f"{url}/", "data:"]
        self.page = context.new_page()
        self.page.set_default_timeout(15_000)
        self.page.add_init_script(_REPORT_VIOLATIONS + _LEAVE_SECURE_CONTEXT + _EXCUSE_HASTE)
        self.page.add_init_script(_SAVE_EVENT_TIMES)
        self.page.add_init_script(
            f"if (origin !== 'null') localStorage['startable.pace'] = '{json.dumps(pace)}'"
        )

        self.requests, self._errors = [], []
        self.expects_failed_requests = False
        self.tolerated = []
        self.page.on("request", lambda request: self.requests.append(request))
        self.page.on("pageerror", lambda error: self._errors.append(error.stack))
        self.page.on("console", lambda m: m.type == "error" and self._errors.append(m.text))

        self.screen = self._screen()
        self.prompt = self.screen.locator(".prompt strong")
        self.notice = self.screen.get_by_role("alert")
        self.connection = self.screen.locator("#connection")
        self.log = self.screen.locator(".log li")
        self.hand = self.screen.locator(".hand .card")
        self.remarks = self.absence = self.screen.locator(".remark")
        self.dialog = self.screen.get_by_role("dialog").last
        self.verdict = self.screen.locator(".verdict")
        self.moves = self.screen.locator(_MOVES)

    def _screen(self):
        """Where the table is drawn."""
        return self.page

    def evaluate(self, script):
        """Run a script in the document that draws the table."""
        return self.screen.locator("html").evaluate(f"() => ({script})")

    def reload(self):
        self.page.reload()
        return self

    def check(self):
        """No error was logged, and no request left the origin or had a token in its URL."""
        tolerated = (*self.tolerated, *["Failed to load resource"] * self.expects_failed_requests)
        assert [error for error in self._errors if not error.startswith(tolerated)] == []
        tokens = {r.headers.get("authorization", "").removeprefix("Bearer ") for r in self.requests}
        for request in self.requests:
            assert request.url.startswith(tuple(self.allowed))
            assert not any(token and token in request.url for token in tokens)

    def button(self, name):
        return self.screen.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.screen.get_by_role("link", name=name, exact=True)

    def text(self, text):
        return self.screen.get_by_text(text)

    def agree(self, label):
        """Press the button of a question that has been asked."""
        self.dialog.get_by_role("button", name=label, exact=True).click()

    def field(self, label):
        return self.screen.get_by_label(label, exact=True)

    def open(self, path="/"):
        self.page.goto(self.url + path)
        return self

    def sit(self, table, seat=0):
        self.open(f"/#/seat/{table.id}/{table.seats[seat]}")
        self.prompt.wait_for()
        return self

    def host(self, table, seat=0):
        self.open(f"/#/seat/{table.id}/{table.seats[seat]}/{table.host}")
        self.prompt.wait_for()
        return self

    def watch(self, table):
        return self.open(f"/#/table/{table.id}")

    def invite(self, friends=1):
        """Open a table of Startups for three as Aya, and return its invite link."""
        self.open().field("Your name").fill("Aya")
        self.button("Remove a seat").click()
        for seat in range(2, 2 + friends):
            self.field(f"Seat {seat}").select_option(label="A friend")
        self.button("Open the table").click()
        return self.field("Invite link").input_value()

    def join(self, link, name):
        self.page.goto(link)
        self.field("Your name").fill(name)
        self.button("Take a seat").click()
        return self

    def draw(self):
        self.screen.locator("[aria-busy=false] .deck button").click()
        expect(self.hand).to_have_count(4)

    def take_turn(self, play="Invest"):
        self.draw()
        self.screen.locator("[aria-busy=false] .moves").get_by_text(play).first.click()
        expect(self.hand).to_have_count(3)

    def play_to_the_end(self, choose=lambda move: move.click()):
        while True:
            self.moves.or_(self.verdict).first.wait_for()
            if self.verdict.count():
                return
            choose(self.moves.first)

    def drum(self, control, taps=3, gap=0.26):
        """Tap where a control is, several times. The times are exact even on a busy machine."""
        control.hover()
        box = control.bounding_box()
        self.evaluate("settling = 1e-9")
        devtools = self.page.context.new_cdp_session(self.page)
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        start = time.time() + 5  # so that no tap is ignored merely for coming too early
        for number in range(taps):
            tap = {**place, "button": "left", "clickCount": 1, "timestamp": start + number * gap}
            for kind in ("mousePressed", "mouseReleased"):
                devtools.send("Input.dispatchMouseEvent", {**tap, "type": kind})
        self.evaluate("settling = 0")

    def press(self, control):
        """Reach a control with Tab, and press Enter."""
        control.wait_for()
        for _ in range(40):
            if control.evaluate("control => control === document.activeElement"):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {control}")
