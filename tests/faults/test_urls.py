"""A Redis URL's options work, or the error names what is wrong."""

import asyncio
import subprocess

import pytest
import redis as redis_py

from harness.processes import Redis, free_port, wait_until
from startable_service.store.protocol import StoreUnavailable
from startable_service.store.redis.scripts import Script
from tests.support.gateway import check, with_gateway

ID = "00" * 17
PUBLISH = Script("redis.call('PUBLISH', KEYS[1], '') return ARGV[1]")
STRICT = "ssl_include_verify_flags=VERIFY_X509_STRICT"  # as Python 3.13 and later are by default
LENIENT = f"{STRICT}&ssl_exclude_verify_flags=VERIFY_X509_STRICT"


@pytest.mark.parametrize(
    "query",
    [
        "protocol=3",
        "decode_responses=true",
        "health_check_interval=1&retry_on_timeout=true&max_connections=1&timeout=1",
        "client_name=tables&socket_timeout=5&socket_keepalive=true&db=3",
    ],
)
def test_an_option_of_a_shared_url_works(redis, query):
    async def hear_own_message(gateway):
        heard = asyncio.Queue()
        listening = asyncio.create_task(gateway.listen(lambda id, news: heard.put_nowait(id)))
        gateway.watch(ID)
        async with asyncio.timeout(10):
            while await heard.get() != ID:
                pass
            assert await gateway.run(PUBLISH, [gateway.publishing(ID)[1]], (b"\xff",)) == b"\xff"
            while await heard.get() != ID:
                pass
        listening.cancel()
        await asyncio.wait([listening])
        return await gateway.check()

    assert with_gateway(f"{redis.url}?{query}", hear_own_message) == []


@pytest.mark.parametrize(
    ("url", "line"),
    [
        ("redis://{}?protcol=3", "option protcol is not supported"),
        ("redis+cluster://{}?credential_provider=x", "option credential_provider is not"),
        ("redis+sentinel://{}/tables?ssl=true", "option ssl is not supported"),
        ("redis://{}?socket_timeout=soon", "socket_timeout"),
        ("redis://{}?sentinel_password=hunter2", "sentinel_password needs redis+sentinel://"),
        ("redis://{}?ssl_cert_reqs=none", "ssl_cert_reqs needs TLS"),
        ("rediss://{}?ssl_cert_reqs=never", "ssl_cert_reqs"),
        ("rediss+cluster://{}?ssl_ca_certs=README.md", "cannot be set up with its ssl_ca_certs"),
        ("rediss://{}?ssl_exclude_verify_flags=STRICT", "ssl_exclude_verify_flags"),
        ("rediss://{}?ssl_ca_certs=/none/ca.pem", "ssl_ca_certs names /none/ca.pem, which cannot"),
    ],
)
def test_an_option_that_cannot_work_is_refused_by_name(url, line):
    with pytest.raises(StoreUnavailable, match="the Redis URL is not valid") as raised:
        check(url.format(f":hunter2@127.0.0.1:{free_port()}"))
    assert line in str(raised.value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("login", ["", ":other@", "tables@"])
def test_a_password_may_be_given_apart_with_any_characters(owned, tmp_path, login):
    password = "p@ss/w%41 #?:合言葉"
    user = ("--user", "tables", "on", f">{password}", "~*", "&*", "+@all")
    url = (
        f"redis://{login}127.0.0.1:{owned(Redis(tmp_path, '--requirepass', password, *user)).port}"
    )
    assert check(url, password=password, allow_loss=True) == []
    with pytest.raises(StoreUnavailable) as raised:
        check(url, password=f"{password}\udcff")
    assert str(raised.value) == "the login was refused"


def test_a_path_may_start_at_the_home_folder(owned, tmp_path_factory, monkeypatch):
    home = owned(Redis(tmp_path_factory.mktemp("home"), "--unixsocket", "socket")).folder
    monkeypatch.setenv("HOME", str(home))
    assert check("unix://~/socket", allow_loss=True) == []
    with pytest.raises(StoreUnavailable, match=f"names {home}/none.pem"):
        check("rediss://127.0.0.1?ssl_ca_certs=~/none.pem")


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    """A one-node Cluster that announces its IP address, and whose certificate has only a name.

    Its CA is made as many are, by `openssl req -x509`, which leaves out the key usage extension.
    """
    folder, port = tmp_path_factory.mktemp("private"), free_port()
    new = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"
    for options in (
        "-subj /CN=authority -keyout ca.key -out ca.pem",
        "-subj /CN=localhost -keyout key.pem -out node.pem -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:false",
    ):
        subprocess.run(f"{new} {options}".split(), cwd=folder, check=True, capture_output=True)
    options = (
        f"--port 0 --tls-port {port} --tls-cert-file node.pem --tls-key-file key.pem"
        " --tls-ca-cert-file ca.pem --tls-auth-clients no --tls-cluster yes --cluster-enabled yes"
        f" --cluster-port {free_port()} --cluster-announce-ip 127.0.0.1 --unixsocket socket"
    )
    with Redis(folder, *options.split(), port=port) as node:
        with redis_py.Redis(unix_socket_path=str(folder / "socket")) as admin:
            admin.execute_command("CLUSTER", "ADDSLOTSRANGE", 0, 16383)
            wait_until(lambda: admin.cluster("INFO")["cluster_state"] == "ok")
        yield f"rediss+cluster://localhost:{port}", f"ssl_ca_certs={node.folder / 'ca.pem'}"


@pytest.mark.parametrize(
    ("query", "cause", "advice"),
    [
        ("", "certificate", "ssl_ca_certs="),
        (f"{{ca}}&{STRICT}", "key usage extension", "ssl_exclude_verify_flags=VERIFY_X509_STRICT"),
        (f"{{ca}}&{LENIENT}", "IP address mismatch", "ssl_check_hostname=false"),
    ],
)
def test_a_rejected_certificate_is_explained(private, query, cause, advice):
    url, ca = private
    with pytest.raises(StoreUnavailable, match="its TLS certificate was rejected") as raised:
        check(f"{url}?{query.format(ca=ca)}")
    assert cause in str(raised.value)
    assert advice in str(raised.value)


def test_that_advice_makes_a_private_cluster_work(private):
    url, ca = private
    assert check(f"{url}?{ca}&{LENIENT}&ssl_check_hostname=false") == []
