"""What Locust loads. It connects the players, the controller and the report to Locust's events."""

import logging
import resource
import time
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import gevent
from locust import FastHttpUser, events, runners, task

from bench.load.controller import Controller
from bench.load.monitor import Monitor, report_to_master, watch_this_generator
from bench.load.options import add_options, settle_defaults
from bench.load.players.client import TIMEOUT_SECONDS, Client, Refused
from bench.load.players.player import Player
from bench.load.players.tables import Seating, whole_tables
from bench.load.players.webhooks import WebhookReceiver
from bench.load.report.page import write_report
from bench.load.report.screen import print_results

runners.WORKER_REPORT_INTERVAL = 0.5  # so that the master's charts and steps are up to date
runners.HEARTBEAT_LIVENESS = 20  # a worker that is short of CPU is late, but not lost

seating_of = cache(Seating)


class User(FastHttpUser):
    network_timeout = TIMEOUT_SECONDS

    @task
    def play_a_game(self) -> None:
        environment = self.environment
        try:
            Player(Client(self), seating_of(environment), environment.parsed_options.think).play()
        except Refused as error:  # report it, without the traceback that Locust would log
            environment.events.user_error.fire(user_instance=self, exception=error, tb=None)


class Master:
    """The work of Locust's master, or of its only process."""

    def __init__(self, environment: Any) -> None:
        self._environment, options = environment, environment.parsed_options
        settle_defaults(options)
        environment.dispatcher_class = whole_tables(options)
        # These take the place of Locust's own time limit, report and summary.
        self._seconds, options.run_time = options.run_time, None
        self._html, options.html_file = options.html_file, None
        logging.getLogger("locust.stats_logger").disabled = True

        self._monitor, self._webhooks = Monitor(environment), WebhookReceiver(environment)
        self._controller: Controller | None = None
        environment.events.test_start.add_listener(self._start)
        environment.events.test_stopping.add_listener(self._stop)
        environment.events.quitting.add_listener(self._report)

    def _start(self, **_: Any) -> None:
        self._controller = Controller(
            self._environment, self._monitor, self._webhooks, self._seconds
        )
        gevent.spawn(self._lead, self._controller)

    def _lead(self, controller: Controller) -> None:
        runner, page = self._environment.runner, self._environment.web_ui
        try:
            controller.lead()
        finally:  # even after a fault of our own, the load must not go on for ever
            runner.stop() if page else runner.quit()
        if page and (linger := self._environment.parsed_options.autoquit) >= 0:
            time.sleep(linger)
            runner.quit()
            page.stop()

    def _stop(self, **_: Any) -> None:
        if self._controller:  # stopping is no failure if it was the page's button
            self._controller.finish(None if self._environment.web_ui else "The run was cut short.")

    def _report(self, **_: Any) -> None:
        self._stop()
        if self._controller:
            self._environment.process_exit_code = 2  # if the report cannot be written
            results = self._controller.finish()
            print_results(results)
            if self._html:
                write_report(results, Path(self._html))
            self._environment.process_exit_code = 0 if results.passed else 1


def set_up(environment: Any, **_: Any) -> None:
    # Each player holds one or two connections, and Locust itself asks for only 10,000 files.
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with suppress(ValueError):  # macOS refuses its own "unlimited"
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    if isinstance(environment.runner, runners.WorkerRunner):
        environment.process_exit_code = 0  # the master judges the run
        send = partial(report_to_master, environment.runner)
        gevent.spawn(watch_this_generator, environment, send)
    else:
        Master(environment)


hooks: Any = events  # Locust's hooks have no annotations
hooks.init_command_line_parser.add_listener(add_options)
hooks.init.add_listener(set_up)
