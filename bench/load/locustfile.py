"""What Locust loads: the user, the settings, and when and how a run ends."""

import logging
import time
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from locust import FastHttpUser, events, task
from locust.runners import WorkerRunner

from bench.load.client import TIMEOUT_SECONDS, Client
from bench.load.player import Player


class User(FastHttpUser):
    network_timeout = TIMEOUT_SECONDS

    @task
    def play_a_game(self) -> None:
        Player(Client(self), self.environment.parsed_options).play()


def add_settings(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--think", type=float, default=2.0, help="Mean seconds before each move")
    add("--seats", type=int, default=4, choices=[3, 4, 5, 6], help="Players at a table")
    add("--stella", type=float, default=0.5, help="Share of games that are Stella, not Startups")
    add("--streams", type=float, default=0.5, help="Share of players on streams, not long polls")
    add("--repeats", type=float, default=0.02, help="Share of keyed requests that are sent twice")
    add("--games", type=int, default=0, help="Stop early, once this many games are finished")


def stop_after_enough_games(environment: Any, **_: Any) -> None:
    def watch() -> None:
        while _count(environment, "finished") < options.games:
            time.sleep(0.1)
        if not environment.web_ui:
            environment.runner.quit()
            return
        # With a page, Locust lives as long as the page does. End as `--run-time` would.
        environment.runner.stop()
        if options.autoquit >= 0:
            time.sleep(options.autoquit)
            environment.runner.quit()
            environment.web_ui.stop()

    options = environment.parsed_options
    if options.games and not isinstance(environment.runner, WorkerRunner):
        Thread(target=watch, daemon=True).start()


def fail_if_nobody_moved(environment: Any, **_: Any) -> None:
    """Locust fails a run that had errors, but would pass one in which nothing was answered."""
    if not _count(environment, "/actions") and not isinstance(environment.runner, WorkerRunner):
        logging.error("No move was made. Is the run too short, or has it too few players?")
        environment.process_exit_code = 1


def _count(environment: Any, name: str) -> int:
    return sum(row.num_requests for row in environment.stats.entries.values() if name in row.name)


hooks: Any = events  # Locust's hooks have no annotations
hooks.init_command_line_parser.add_listener(add_settings)
hooks.test_start.add_listener(stop_after_enough_games)
hooks.quitting.add_listener(fail_if_nobody_moved)
