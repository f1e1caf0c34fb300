"""Sentinel and Cluster on real processes, with a password and TLS throughout."""

from contextlib import suppress
from urllib.parse import quote

import pytest
import redis as redis_py
import trustme

from harness.processes import Redis, free_port, wait_until
from tests.support.client import Api, ok, types
from tests.support.crowd import Crowd, PatientApi
from tests.support.gateway import check

PASSWORD = "p@ss/word"
LOGIN = f":{quote(PASSWORD, safe='')}@"


class Nodes:
    """Starts Redis processes that speak only TLS."""

    def __init__(self, folder, owned):
        self._folder, self._owned = folder, owned
        self.ca, self._certificate = folder / "ca.pem", folder / "node.pem"
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca)
        issued = authority.issue_cert("127.0.0.1")
        issued.private_key_and_cert_chain_pem.write_to_path(self._certificate)

    def start(self, settings="", *flags):
        port = free_port()
        (folder := self._folder / str(port)).mkdir()
        (folder / "redis.conf").write_text(f"""
            port 0
            appendonly yes
            appendfsync always
            tls-cert-file {self._certificate}
            tls-key-file {self._certificate}
            tls-ca-cert-file {self.ca}
            tls-auth-clients no
            tls-replication yes
            tls-cluster yes
            requirepass {PASSWORD}
            masterauth {PASSWORD}
            repl-diskless-sync-delay 0
            {settings}
        """)
        return self._owned(Redis(folder, "redis.conf", *flags, "--tls-port", str(port), port=port))

    def ask(self, node, *command):
        options = {"ssl": True, "ssl_ca_certs": self.ca, "password": PASSWORD, "protocol": 2}
        with redis_py.Redis("127.0.0.1", node.port, decode_responses=True, **options) as client:
            client.response_callbacks.clear()
            return client.execute_command(*command)

    def wait_for_copy(self, master, replica):
        """A failover may lose what the replica has yet to hear, which is not under test."""

        def offset(node):
            return int(self.ask(node, "INFO").partition("master_repl_offset:")[2].split()[0])

        wait_until(lambda: "master_link_status:up" in self.ask(replica, "INFO"))
        written = offset(master)
        wait_until(lambda: offset(replica) >= written)


@pytest.fixture
def nodes(tmp_path, owned):
    return Nodes(tmp_path, owned)


def play_through_a_failover(servers, fail_over):
    api = PatientApi(*(server.url for server in servers))
    tables = [api.create() for _ in range(12)]
    clocked = [api.create(move_seconds=2) for _ in range(12)]
    streams = [table.stream(seen=0) for table in tables]
    for table in tables:
        ok(table.act(0, {"type": "draw"}, key="before"))

    fail_over()

    for table, stream in zip(tables, streams, strict=True):
        with stream:
            repeat = table.act(0, {"type": "draw"}, key="before")
            assert (ok(repeat)["version"], repeat.headers["idempotent-replayed"]) == (2, "true")
            stream.until(
                ok(table.act(0, repeat.json()["legal_actions"][0], key="after"))["version"]
            )
        assert stream.events == table.view(seen=0)["events"]
    versions = [table.view()["version"] for table in clocked]
    for table, version in zip(clocked, versions, strict=True):
        assert types(table.view(seen=version, wait=20)["events"])[0] == "timed_out"
    with Crowd(*servers, tables=1) as crowd:
        crowd.wait_for_moves()
    assert all(
        PASSWORD not in s.log.read_text() and LOGIN not in s.log.read_text() for s in servers
    )


def test_one_redis_with_tls_and_a_password(nodes):
    url = f"rediss://{LOGIN}127.0.0.1:{nodes.start().port}/2?ssl_ca_certs={nodes.ca}"
    assert check(url) == []


def test_one_redis_on_a_unix_socket(owned, serve, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unix")
    owned(Redis(folder, "--unixsocket", "socket"))
    table = Api(serve(redis_url=f"unix://{folder}/socket").url).create()
    with table.stream() as stream:
        assert stream.until(table.play(3)["version"])["version"] == 4


def test_a_sentinel_failover(nodes, serve):
    master = nodes.start()
    replica = nodes.start(f"replicaof 127.0.0.1 {master.port}")
    nodes.wait_for_copy(master, replica)
    watching = f"""
        sentinel monitor tables 127.0.0.1 {master.port} 2
        sentinel auth-pass tables {PASSWORD}
        sentinel down-after-milliseconds tables 1000
        sentinel failover-timeout tables 2000
    """
    sentinels = [nodes.start(watching, "--sentinel") for _ in range(3)]
    for sentinel in sentinels:
        wait_until(lambda s=sentinel: len(nodes.ask(s, "SENTINEL", "SENTINELS", "tables")) == 2)
    hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in sentinels)
    query = f"ssl_ca_certs={nodes.ca}&sentinel_password={quote(PASSWORD, safe='')}"
    servers = [
        serve(redis_url=f"rediss+sentinel://{LOGIN}{hosts}/tables?{query}") for _ in range(2)
    ]

    def fail_over():
        nodes.wait_for_copy(master, replica)
        master.kill()
        sentinels[0].kill()

    play_through_a_failover(servers, fail_over)
    assert nodes.ask(replica, "ROLE")[0] == "master"


def test_a_three_master_cluster_and_the_failover_of_one(nodes, serve):
    buses = [free_port() for _ in range(4)]
    settings = "cluster-enabled yes\ncluster-node-timeout 1500\ncluster-port {}"
    *masters, replica = members = [nodes.start(settings.format(bus)) for bus in buses]
    for epoch, slots in enumerate([(0, 5460), (5461, 10922), (10923, 16383)]):
        nodes.ask(masters[epoch], "CLUSTER", "ADDSLOTSRANGE", *slots)
        nodes.ask(masters[epoch], "CLUSTER", "SET-CONFIG-EPOCH", epoch + 1)
    for node in members[1:]:
        nodes.ask(node, "CLUSTER", "MEET", "127.0.0.1", masters[0].port, buses[0])

    def replicating():
        with suppress(redis_py.ResponseError):  # until it has heard of its master
            return nodes.ask(
                replica, "CLUSTER", "REPLICATE", nodes.ask(masters[0], "CLUSTER", "MYID")
            )

    wait_until(replicating)
    for node in members:
        wait_until(lambda n=node: "cluster_state:ok" in nodes.ask(n, "CLUSTER", "INFO"))
        wait_until(lambda n=node: "slave" in nodes.ask(n, "CLUSTER", "NODES"))
    url = f"rediss+cluster://{LOGIN}127.0.0.1:{masters[0].port}?ssl_ca_certs={nodes.ca}"
    servers = [serve(redis_url=url) for _ in range(2)]

    def fail_over():
        assert all(nodes.ask(master, "DBSIZE") for master in masters)
        nodes.wait_for_copy(masters[0], replica)
        masters[0].kill()

    play_through_a_failover(servers, fail_over)
    assert nodes.ask(replica, "ROLE")[0] == "master"
