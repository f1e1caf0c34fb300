from uuid import uuid4

import pytest

from tests.support.client import BOT, Api, Table, at_once, ok, people, refused

SETUP = {"game": "startups", "seats": people(3)}
FINISHED = {"game": "startups", "seats": [BOT] * 3}


def create_from(api, address):
    return api.post_setup(SETUP, headers={"X-Forwarded-For": address}).status_code


def test_api_keys_guard_create_alone_and_are_not_limited(serve):
    api = Api(serve(api_keys="first, second", creates_per_minute=1).url)
    for token in (None, "third", "first,"):
        refused(api.post_setup(b"not even JSON", token), 401, "invalid_token")
    key = str(uuid4())
    tables = [
        Table(api, ok(api.post_setup(FINISHED, t, key=key), 201)) for t in ("first", "second")
    ]
    assert tables[0].id != tables[1].id
    for table in tables:
        assert ok(table.post("/rematch", table.host))["id"] == table.view()["rematch"]
    refused(tables[0].get("first"), 401, "invalid_token")


def test_the_create_limit_is_shared_by_replicas(serve, own_redis):
    api = Api(*(serve(redis_url=own_redis.url, creates_per_minute=5).url for _ in range(2)))
    answers = at_once([lambda: api.post_setup(SETUP)] * 12)
    assert sorted(answer.status_code for answer in answers) == [201] * 5 + [429] * 7
    response = api.post_setup(SETUP)
    refused(response, 429, "rate_limited")
    assert 1 <= int(response.headers["retry-after"]) <= 60


def test_a_rematch_counts_as_a_create_and_a_repeat_does_not(serve):
    api = Api(serve(creates_per_minute=2).url)
    table = api.create(**FINISHED)
    for _ in range(2):
        rematch = table.through(api, ok(table.post("/rematch", table.host))["id"])
    refused(rematch.post("/rematch", table.host), 429, "rate_limited")
    assert rematch.view()["rematch"] is None


def test_x_forwarded_for_counts_only_from_a_trusted_proxy(serve):
    direct = Api(serve(creates_per_minute=1, data_dir="direct").url)
    assert [create_from(direct, address) for address in ("192.0.2.1", "192.0.2.2")] == [201, 429]

    proxied = Api(serve(creates_per_minute=1, trusted_proxies="127.0.0.0/8").url)
    assert [create_from(proxied, address) for address in ("192.0.2.1", "192.0.2.2")] == [201, 201]
    assert create_from(proxied, "192.0.2.99, 192.0.2.1, 127.0.0.2") == 429  # the first is forged
    one_network = ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1")
    assert [create_from(proxied, address) for address in one_network] == [201, 429, 201]


@pytest.mark.parametrize("path", ["/v1/games", "/v1/sessions/none"])
def test_any_origin_may_read_answers_and_errors_with_their_headers(api, path):
    headers = api.get(path, headers={"Origin": "https://example.com"}).headers
    assert headers["access-control-allow-origin"] == "*"
    exposed = set(headers["access-control-expose-headers"].lower().split(", "))
    assert {"location", "retry-after", "idempotent-replayed", "date"} <= exposed


def test_a_preflight_admits_the_listed_origins_and_the_apis_headers(serve):
    api = Api(serve(cors_origins="https://a.example,https://b.example").url)

    def preflight(origin):
        asking = {
            "Origin": origin,
            "Access-Control-Request-Method": "PUT",
            "Access-Control-Request-Headers": "authorization,idempotency-key",
        }
        return api.request("OPTIONS", "/v1/sessions/id/seats/0/bot", headers=asking).headers

    allowed = preflight("https://b.example")
    assert allowed["access-control-allow-origin"] == "https://b.example"
    assert "idempotency-key" in allowed["access-control-allow-headers"]
    assert "PUT" in allowed["access-control-allow-methods"]
    assert "access-control-allow-origin" not in preflight("https://c.example")
