"""A release with other weights for the expert must open what an earlier one stored."""

import json
import shutil
from pathlib import Path

import msgspec

import startable_engine
from startable_engine.startups._expert.network import WEIGHTS_FILE
from tests.support.client import Api
from tests.support.shell import run

SETUP = {"seats": [{"name": "Aya"}, {"bot": "expert"}, {"bot": "expert"}], "seed": "weights"}


def engine_with_opposite_weights(folder):
    """A copy of the engine in which the expert prefers the moves that it liked least."""
    copy = folder / "startable_engine"
    shutil.copytree(Path(startable_engine.__file__).parent, copy)
    file = copy / "startups" / "_expert" / WEIGHTS_FILE
    weights = msgspec.msgpack.decode(file.read_bytes())
    weights["output"] = [[-weight for weight in row] for row in weights["output"]]
    file.write_bytes(msgspec.msgpack.encode(weights))
    return folder


def test_sessions_and_records_outlive_the_weights_that_played_them(serve, tmp_path, monkeypatch):
    with serve() as server:
        api = Api(server.url)
        finished, unfinished = api.create(**SETUP), api.create(**SETUP)
        finished.play()
        unfinished.play(6)
        record, view = finished.record(), unfinished.view(0)

    monkeypatch.setenv("PYTHONPATH", str(engine_with_opposite_weights(tmp_path / "later")))
    api = Api(serve().url)
    again = api.create(**SETUP)
    again.play()
    assert again.record()["moves"] != record["moves"]

    assert finished.through(api).record() == record
    assert unfinished.through(api).view(0) == view
    assert unfinished.through(api).play()["outcome"]
    (tmp_path / "record.json").write_text(json.dumps(record))
    assert "moves are legal" in run("startable", "verify", tmp_path / "record.json")
