"""Reading the CPU, memory and event-loop lag of the replicas, Redis and the generator itself."""

import socket
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import gevent
import psutil
from locust.runners import WorkerRunner
from msgspec import msgpack
from prometheus_client.parser import text_string_to_metric_families
from redis import Redis, RedisError

from bench.load.report.figures import Reading

_EVERY_SECONDS = 1
_TIMEOUT_SECONDS = 10
_LAG_SAMPLES = 20  # in each reading of a generator
_CPU, _MEMORY = "process_cpu_seconds_total", "process_resident_memory_bytes"
_LAG = "startable_event_loop_lag_seconds_bucket"

Source = Callable[[], Iterator[tuple[str, Reading]]]


class Monitor:
    """Keeps the latest reading of each process, counted from that process's first reading."""

    def __init__(self, environment: Any) -> None:
        self._first: dict[str, Reading] = {}
        self._latest: dict[str, Reading] = {}
        self._errors: dict[str, Exception] = {}
        options = environment.parsed_options
        sources: dict[str, Source] = {"this machine": _read_machine}
        for url in options.metrics or []:
            sources[url] = partial(_read_replicas, url)
        if options.redis:
            redis = Redis.from_url(options.redis, socket_timeout=_TIMEOUT_SECONDS)
            sources["Redis"] = partial(_read_redis, redis)
        for label, source in sources.items():
            gevent.spawn(self._poll, label, source)
        environment.runner.register_message("reading", self._receive)
        gevent.spawn(watch_this_generator, environment, self._keep)

    def readings(self) -> dict[str, Reading]:
        order = ["replica", "redis", "generator", "machine"]
        return dict(sorted(self._latest.items(), key=lambda it: (order.index(it[1].kind), it[0])))

    def warnings(self) -> list[str]:
        return [f"{label} could not always be read: {why}" for label, why in self._errors.items()]

    def _poll(self, label: str, source: Source) -> None:
        while True:
            try:
                for name, reading in source():
                    self._keep(name, reading)
            except (OSError, HTTPException, RedisError) as error:
                self._errors[label] = error
            time.sleep(_EVERY_SECONDS)

    def _receive(self, msg: Any, **_: Any) -> None:
        self._keep(*msgpack.decode(msg.data, type=tuple[str, Reading]))

    def _keep(self, name: str, reading: Reading) -> None:
        self._latest[name] = reading.since(self._first.setdefault(name, reading))


def report_to_master(runner: WorkerRunner, name: str, reading: Reading) -> None:
    runner.send_message("reading", msgpack.encode((name, reading)))  # type: ignore[arg-type]


def watch_this_generator(environment: Any, keep: Callable[[str, Reading], None]) -> None:
    runner, process, pause = environment.runner, psutil.Process(), _EVERY_SECONDS / _LAG_SAMPLES
    worker = isinstance(runner, WorkerRunner)
    name = f"generator worker {runner.worker_index + 1}" if worker else "generator"
    lag_ms: Counter[float] = Counter()
    while True:
        memory = process.memory_info().rss
        keep(name, Reading("generator", time.monotonic(), time.process_time(), memory, {**lag_ms}))
        for _ in range(_LAG_SAMPLES):
            began = time.monotonic()
            time.sleep(pause)
            lag_ms[max(0, round((time.monotonic() - began - pause) * 1000))] += 1


def _read_machine() -> Iterator[tuple[str, Reading]]:
    times = psutil.cpu_times()._asdict()
    # Linux counts a guest's time twice.
    busy = sum(times.values()) - sum(times.get(name, 0) for name in ("idle", "iowait", "guest"))
    yield "this machine", Reading("machine", time.monotonic(), busy, cores=psutil.cpu_count() or 1)


def _read_redis(redis: Redis) -> Iterator[tuple[str, Reading]]:
    info: Any = redis.info()
    reading = Reading(
        "redis",
        time.monotonic(),
        cpu_seconds=info.get("used_cpu_user", 0) + info.get("used_cpu_sys", 0),
        memory_bytes=info.get("used_memory_rss"),
        memory_share=info["used_memory"] / info["maxmemory"] if info.get("maxmemory") else None,
    )
    yield "Redis", reading


def _read_replicas(url: str) -> Iterator[tuple[str, Reading]]:
    """One name may stand for several replicas, as `api` does in Compose."""
    parts, places = urlsplit(url), [urlsplit(url).netloc]
    if parts.scheme == "http":  # a certificate would not match an address
        with suppress(socket.gaierror):
            addresses = socket.gethostbyname_ex(parts.hostname or "")[2]
            places = [f"{address}:{parts.port or 80}" for address in set(addresses)]
    for place in places:
        yield f"replica {place}", _read_replica(parts._replace(netloc=place).geturl())


def _read_replica(url: str) -> Reading:
    with _direct.open(url, timeout=_TIMEOUT_SECONDS) as answer:
        lines = answer.read().decode(errors="replace").splitlines()
    # Parsing every metric would hold up the players that share this process.
    wanted = "\n".join(line for line in lines if line.startswith((_CPU, _MEMORY, _LAG)))
    samples = [it for family in text_string_to_metric_families(wanted) for it in family.samples]
    values = {sample.name: sample.value for sample in samples}

    # The buckets are cumulative. Like Prometheus, count what is over the last bound at that bound.
    lag_ms: Counter[float] = Counter()
    bound = 0.0
    for bucket in (sample for sample in samples if sample.name == _LAG):
        if bucket.labels["le"] != "+Inf":
            bound = float(bucket.labels["le"]) * 1000
        lag_ms[bound] += int(bucket.value) - lag_ms.total()
    return Reading("replica", time.monotonic(), values.get(_CPU), values.get(_MEMORY), lag_ms)


_direct = build_opener(ProxyHandler({}))  # the players ignore `http_proxy` too
