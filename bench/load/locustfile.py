"""What Locust loads: the user, the settings, and when and how a run ends."""

import logging
import time
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from locust import FastHttpUser, events, task
from locust.runners import WorkerRunner

from bench.load.players.client import TIMEOUT_SECONDS, Client
from bench.load.players.player import Player, apps_tables
from bench.load.players.webhooks import APP_KEY, listen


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
    add("--apps", type=float, default=0.25, help="Share of tables that have webhooks")
    add("--games", type=int, default=0, help="Stop early, once this many games are finished")


def receive_webhooks(environment: Any, **_: Any) -> None:
    def hear(data: Any) -> None:
        if (table := apps_tables.get(data["session"]["id"])) is None:
            return
        for version in {event["version"] for event in data["events"]} & table.sent_at.keys():
            milliseconds = (time.perf_counter() - table.sent_at[version]) * 1000
            environment.stats.get("move told by webhook", "PLAY").log(milliseconds, 0)
        if any(event["type"] == "finished" for event in data["events"]):
            del apps_tables[table.id]

    if APP_KEY:
        listen(hear)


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


def fail_if_nothing_happened(environment: Any, **_: Any) -> None:
    """Locust fails a run that had errors, but would pass one in which nothing was answered."""
    if not _count(environment, "/actions") and not isinstance(environment.runner, WorkerRunner):
        logging.error("No move was made. Is the run too short, or has it too few players?")
        environment.process_exit_code = 1
    moves = sum(len(table.sent_at) for table in apps_tables.values())
    if moves > 10 and not _count(environment, "webhook"):
        logging.error("No webhook came. Can the replicas reach the address in STARTABLE_APPS?")
        environment.process_exit_code = 1


def _count(environment: Any, name: str) -> int:
    return sum(row.num_requests for row in environment.stats.entries.values() if name in row.name)


hooks: Any = events  # Locust's hooks have no annotations
hooks.init_command_line_parser.add_listener(add_settings)
hooks.init.add_listener(receive_webhooks)
hooks.test_start.add_listener(stop_after_enough_games)
hooks.quitting.add_listener(fail_if_nothing_happened)
