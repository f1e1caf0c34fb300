"""A client that knows no rules, and takes turns between replicas."""

import itertools
import json
import queue
import random
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime

import httpx

NAMES = ("Aya", "Ben", "Cho", "Dee", "Eli", "Fay", "Gus")
BOT = {"bot": "standard"}
DRAW = {"type": "draw"}


def people(count):
    return [{"name": name} for name in NAMES[:count]]


def any_move(view, rng=random):
    if pick := view["pick"]:
        chosen = rng.sample(pick["options"], rng.randint(pick["min"], pick["max"]))
        return {"type": pick["type"], pick["field"]: chosen}
    return rng.choice(view["legal_actions"])


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json() if response.content else None


def refused(response, status, code):
    """Check that the answer is this problem, and return its detail."""
    problem = ok(response, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert (problem["code"], problem["status"]) == (code, status), problem
    assert problem.keys() == {"type", "title", "status", "detail", "code"}
    return problem["detail"]


def at_once(calls):
    """Run the calls in threads that set off together."""
    calls = list(calls)
    barrier = threading.Barrier(len(calls))
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: (barrier.wait(), call())[1], calls))


def seconds_between(earlier, later):
    return (datetime.fromisoformat(later) - datetime.fromisoformat(earlier)).total_seconds()


def types(events):
    return [event["type"] for event in events]


class Api:
    def __init__(self, *urls):
        self.urls = urls
        self._next_url = itertools.cycle(urls).__next__
        self.http = httpx.Client(
            timeout=40, verify=False, limits=httpx.Limits(max_connections=None)
        )

    def request(self, method, path, token=None, body=None, *, key=None, headers=(), **params):
        headers = dict(headers)
        if token is not None:
            headers["Authorization"] = f"Bearer {token}"
        if key is not None:
            headers["Idempotency-Key"] = key
        payload = {"json": body} if isinstance(body, dict | list) else {"content": body}
        params = {name: value for name, value in params.items() if value is not None}
        url = self._next_url() + path
        return self.http.request(method, url, headers=headers, params=params or None, **payload)

    def get(self, path, token=None, **rest):
        return self.request("GET", path, token, **rest)

    def post_setup(self, setup, token=None, **rest):
        return self.request("POST", "/v1/sessions", token, setup, **rest)

    def create(self, game="startups", seats=None, **setup):
        created = ok(self.post_setup({"game": game, "seats": seats or people(3), **setup}), 201)
        return Table(self, created)


class Table:
    """One session, and its tokens."""

    def __init__(self, api, created):
        self.api = api
        self.created = created["session"]
        self.id = self.created["id"]
        self.host, self.invite = created["tokens"]["host"], created["tokens"]["invite"]
        self.seats = list(created["tokens"]["seats"])

    @property
    def path(self):
        return f"/v1/sessions/{self.id}"

    @property
    def spectator(self):
        """The least token that may watch."""
        return self.invite if self.created.get("private") else None

    def through(self, api, id=None):
        """The same tokens, on other servers or for a rematch."""
        tokens = {"host": self.host, "invite": self.invite, "seats": self.seats}
        return Table(api, {"session": self.created | {"id": id or self.id}, "tokens": tokens})

    def get(self, token=None, **rest):
        return self.api.get(self.path, token, **rest)

    def view(self, seat=None, **rest):
        return ok(self.get(self.spectator if seat is None else self.seats[seat], **rest))

    def post(self, suffix, token, body=None, **rest):
        return self.api.request("POST", self.path + suffix, token, body, **rest)

    def act(self, seat, action, **rest):
        return self.post("/actions", self.seats[seat], action, **rest)

    def join(self, name, **rest):
        response = self.post("/seats", self.invite, {"name": name}, **rest)
        if response.status_code == 201:
            self.seats[response.json()["session"]["you"]] = response.json()["token"]
        return response

    def put(self, suffix, token, body, **rest):
        return self.api.request("PUT", self.path + suffix, token or self.host, body, **rest)

    def set_bot(self, seat, bot, token=None, **rest):
        return self.put(f"/seats/{seat}/bot", token, {"bot": bot}, **rest)

    def rename(self, seat, name, token=None, **rest):
        return self.put(f"/seats/{seat}/name", token, {"name": name}, **rest)

    def set_clock(self, seconds, token=None, **rest):
        return self.put("/clock", token, {"move_seconds": seconds}, **rest)

    def set_pause(self, paused, token=None, **rest):
        return self.put("/pause", token, {"paused": paused}, **rest)

    def history(self, token=None, **rest):
        return ok(self.api.get(f"{self.path}/history", token or self.spectator, **rest))["views"]

    def delete(self, token=None):
        return self.api.request("DELETE", self.path, token or self.host)

    def record(self):
        return ok(self.api.get(f"{self.path}/record", self.spectator))

    def play(self, moves=None, seed=0):
        """Make this many moves, or all that are left. Return the last View."""
        rng, view = random.Random(seed), self.view()
        for _ in itertools.count() if moves is None else range(moves):
            if not view["waiting_on"]:
                break
            seat = rng.choice(view["waiting_on"])
            if view["you"] != seat:
                view = self.view(seat)
            view = ok(self.act(seat, any_move(view, rng), seen=view["version"]))
        return view

    def stream(self, token=None, url=None, headers=(), **params):
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        address = f"{url or self.api.urls[-1]}{self.path}/stream"
        return Stream(
            self.api.http,
            self.api.http.build_request("GET", address, headers=headers, params=params),
        )


class Stream:
    """Reads server-sent Views in a thread."""

    def __init__(self, http, request):
        self.response = http.send(request, stream=True)
        assert self.response.status_code == 200, self.response.read()
        self.views, self.comments = [], []
        self._arrivals = queue.Queue()
        self._socket = self.response.extensions["network_stream"].get_extra_info("socket")
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        pending = b""
        with suppress(httpx.TransportError):
            for chunk in self.response.iter_bytes():
                *messages, pending = (pending + chunk).split(b"\n\n")
                for message in messages:
                    (self.comments.append if message[:1] == b":" else self._arrivals.put)(message)
        self._arrivals.put(None)

    def next(self, seconds=10):
        """The next View, or `None` once the stream has ended."""
        if (message := self._arrivals.get(timeout=seconds)) is None:
            return None
        id_line, data_line = message.split(b"\n")
        view = json.loads(data_line.removeprefix(b"data: "))
        assert id_line == b"id: %d" % view["version"]
        self.views.append(view)
        return view

    def until(self, version, seconds=10):
        while not self.views or self.views[-1]["version"] < version:
            assert self.next(seconds), "the stream ended"
        return self.views[-1]

    def until_end(self, seconds=10):
        while self.next(seconds):
            pass
        return self.views

    @property
    def events(self):
        return [event for view in self.views for event in view["events"]]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
