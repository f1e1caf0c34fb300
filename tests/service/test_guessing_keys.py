"""A repeat with the right idempotency key gets tokens, so repeats count towards the limits."""

from tests.support.client import Api, Table, ok, people, refused
from tests.support.patched import patched

FEW_JOINS = "from startable_service.referee import rate_limits as r; r._KEYED_JOINS_PER_MINUTE = 3"
RIGHT, WRONG = "right-key-0123456789", "wrong-key-0123456789"


def test_over_the_limit_a_right_key_and_a_wrong_one_get_the_same_answer(owned, tmp_path):
    api = Api(owned(patched(tmp_path, FEW_JOINS, "--creates-per-minute", "3")).url)

    def create(name, key):
        return api.post_setup(
            {"game": "stella", "seats": [*people(1), {"name": name}, {}, {}]}, key=key
        )

    table = Table(api, ok(create("Ben", RIGHT), 201))
    ok(table.join("Cho", key=RIGHT), 201)
    for request, name in ((create, "Ben"), (table.join, "Cho")):
        assert request(name, key=RIGHT).headers["idempotent-replayed"]
        refused(request("Zed", key=RIGHT), 422, "idempotency_mismatch")
        details = {refused(request(name, key=key), 429, "rate_limited") for key in (RIGHT, WRONG)}
        assert len(details) == 1
