import json
import os
import pty
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from startable_service.cli import main
from startable_service.cli.arena import bots
from startable_service.cli.arena.standings import mean, rate

STARTABLE = Path(sys.executable).parent / "startable"
MINE = """
import os, time
from startable_engine import startups

def first(decision, rng):
    print("thinking")
    return decision.legal_actions[0]

def twin(decision, rng):
    return decision.legal_actions[0]

def as_json(decision, rng):
    return {"type": "invest", "company": decision.table.hand[0]} if len(decision.table.hand) == 4 \\
        else {"type": "draw"}

def unlucky(decision, rng):
    if rng.random() < 0.01:
        raise KeyError(decision.table.hand)
    return decision.legal_actions[0]

def cheat(decision, rng):
    return startups.Take(9)

def silent(decision, rng):
    pass

def quits(decision, rng):
    raise SystemExit

def crashes(decision, rng):
    os._exit(1)

def hangs(decision, rng):
    print(end="z", flush=True)
    time.sleep(100)

def stuck(decision, rng):
    if decision.seat == 2 and decision.table.deck_size < 20:
        sum(range(10**15))  # native code, which no signal or exception interrupts
    return decision.legal_actions[0]

def slow(decision, rng):
    time.sleep(0.02)
    return decision.legal_actions[0]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """A user's folder, as the current one."""
    (tmp_path / "old").mkdir()
    for name in "mine.py", "old/mine.py":
        (tmp_path / name).write_text(MINE)
    (tmp_path / "broken.py").write_text("import no_such_library")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    sys.modules.pop("mine", None)
    bots.load.cache_clear()


@pytest.fixture
def arena(monkeypatch, capsys):
    """Run the command in this process, and return what it prints."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["startable", "arena", "--jobs=1", *shlex.split(line)])
        main()
        return capsys.readouterr().out

    return run


def failure(arena, line):
    with pytest.raises(SystemExit) as stop:
        arena(line)
    return stop.value.code


def figures(output):
    return {row["bot"]: (row["wins"], row["score"]) for row in json.loads(output)["bots"]}


def test_a_bot_in_the_current_folder_is_measured_against_standard(arena):
    result = json.loads(arena("startups mine:first --games 21 --json"))
    mine, standard = result.pop("bots")
    assert result == {"game": "startups", "players": 4, "deals": 6, "games": 24}
    assert [(row["bot"], row["seats"]) for row in (mine, standard)] == [
        ("mine:first", 1),
        ("standard", 3),
    ]
    assert mine["wins"]["mean"] + 3 * standard["wins"]["mean"] == pytest.approx(1)
    assert mine["score"]["low"] < mine["score"]["mean"] < standard["score"]["mean"]


def test_equal_bots_get_equal_luck(arena):
    rows = figures(arena("startups mine:first mine.py:twin mine:as_json --games 20 --json"))
    assert rows["mine:first"] == rows["mine.py:twin"] == rows["mine:as_json"]
    assert rows["mine:first"][0]["mean"] == 0.25


def test_the_seed_decides_the_figures_and_the_number_of_jobs_does_not(arena):
    line = """stella standard random --players 3 --games 15 --options '{"language":"ja"}' --json"""
    rows = figures(arena(line))
    assert rows == figures(arena(f"{line} --jobs 2"))
    assert rows != figures(arena(f"{line} --seed 2"))
    assert rows["standard"][0]["mean"] + 2 * rows["random"][0]["mean"] == pytest.approx(1)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_raises_is_named_with_the_deal_that_repeats_it(arena, jobs):
    told = failure(arena, f"startups mine:unlucky random --jobs {jobs}")
    headline, *trace = told.splitlines()
    assert headline.startswith("startable: `mine:unlucky` raised an error in seat ")
    assert "mine.py" in trace[1]
    assert trace[-1].startswith("KeyError")
    assert failure(arena, f"startups mine:unlucky random {headline.split()[-1]}") == told


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_move_over_the_time_limit_ends_the_run_and_is_described(arena, jobs):
    told = failure(arena, f"startups mine:stuck random --move-seconds 1.5 --jobs {jobs}")
    headline, position, _, frame = told.splitlines()
    assert re.fullmatch(
        r"startable: `mine:stuck` took more than 1.5 s for a move in seat 2\. "
        r"To repeat it, add --deal=1/[12]",
        headline,
    )
    decision = json.loads(position.removeprefix("The position was: "))
    assert decision["seat"] == 2
    assert decision["table"]["deck_size"] < 20
    assert re.search(r'mine.py", line \d+ in stuck$', frame)


def test_the_time_limit_is_for_each_move_and_changes_no_figure(arena):
    # The deal's moves take longer than the limit in all.
    limited = figures(arena("startups mine:slow random --deal 1 --move-seconds 1.5 --json"))
    unlimited = figures(arena("startups mine:twin random --deal 1 --json"))
    assert list(limited.values()) == list(unlimited.values())


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "1e99", "soon"])
def test_a_time_limit_must_be_a_sensible_number(arena, capsys, seconds):
    assert failure(arena, f"startups random --move-seconds={seconds}") == 2
    assert "--move-seconds: must be a number from 0.001" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("startups random mine:cheat", "`mine:cheat` moved illegally in seat 1"),
        ("startups mine:cheat", "--deal=1/1\nTake(index=9): The market has 0 cards"),
        ("stella mine:silent", "None: This is not one of the game's actions"),
        ("stella mine:quits", "`mine:quits` raised"),
        ("stella mine:crashes --jobs 2", "process died"),
        ("stella mine:crashes --move-seconds 60", "process died"),
        ("stella expert", "no bot `expert`. Name `random`, `standard`, or"),
        ("stella clever", "no bot `clever`. Name `random`, `standard`, or"),
        ("stella yours:first", "`yours` is neither in this folder nor installed"),
        ("stella yours.py:first", "no file yours.py"),
        ("stella ~/yours.py:first", f"no file {Path.home()}/yours.py"),
        ("stella mine:last", "mine.py has no function `last`"),
        ("stella broken:first", "No module named 'no_such_library'"),
        ("stella mine.py:first old/mine.py:first", "Rename old/mine.py"),
        ("stella random --players 7", "3 to 6 players"),
        ("stella random random random random --players 3", "4 bots do not fit"),
        ("""startups random --options '{"rounds": 2}'""", "--options: `rounds`"),
        ('startups random --options {"rounds":4}', "--options: This is not JSON"),
        ("""stella random --options '{"deck": "\udcff"}'""", "UTF-8"),
    ],
)
def test_a_failure_names_its_cause(arena, line, cause):
    assert cause in failure(arena, line)


def test_a_terminal_sees_progress_and_the_standings_stay_clean():
    screen, terminal = pty.openpty()
    command = [STARTABLE, "arena", "startups", "random", "random", "--games=20", "--jobs=1"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
        env=os.environ | {"TERM": "xterm"},
    ) as process:
        os.close(terminal)
        shown = b""
        with os.fdopen(screen, "rb", 0) as reader, suppress(OSError):  # how Linux ends a terminal
            while more := reader.read(4096):
                shown += more
        lines = process.stdout.read().splitlines()
    assert b"Playing" in shown
    assert lines[0] == "Startups, 4 players: 20 games over 5 deals"
    assert lines[3].split()[:3] == ["random", "4", "25.0%"]


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGKILL, -signal.SIGKILL)],
    ids=["ctrl-c", "killed"],
)
def test_workers_end_quietly_with_the_command(send, number, status):
    with subprocess.Popen(
        [STARTABLE, "arena", "startups", "mine:hangs", "--jobs=2"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as at a terminal
    ) as process:
        assert process.stderr.read(2) == b"zz"
        send(process.pid, number)
        _, rest = process.communicate(timeout=60)  # the pipe stays open while any worker lives
    assert process.returncode == status
    assert b"Traceback" not in rest


@pytest.mark.parametrize("deals", [8, 100])
def test_intervals_hold_the_truth_about_19_times_in_20(deals):
    rng, wins, scores = Random(1), 0, 0
    for _ in range(400):
        # The four games of a deal share their luck.
        chances = [rng.choice([0.05, 0.55]) for _ in range(deals)]
        won = rate([sum(rng.random() < chance for _ in range(4)) / 4 for chance in chances])
        scored = mean([rng.gauss(20, 5) for _ in range(deals)])
        wins += won.low <= 0.3 <= won.high
        scores += scored.low <= 20 <= scored.high
    assert 368 <= wins <= 394
    assert 368 <= scores <= 394


def test_no_wins_is_not_certainty_and_a_few_deals_give_no_interval():
    assert rate([0] * 100).high == pytest.approx(0.038, abs=0.001)
    assert rate([0.5] * 4).low is mean([1, 2, 3, 4]).low is None
