"""One attempt to deliver, as the receiver and the proxy see it."""

import asyncio
from base64 import b64encode
from contextlib import asynccontextmanager, closing, suppress
from http.client import parse_headers
from io import BytesIO
from itertools import repeat

import pytest

from startable_service.app_settings import Webhook
from startable_service.referee.webhooks.http_client import Outcome, WebhookClient

pytestmark = pytest.mark.anyio

NO_CONTENT = b"HTTP/1.1 204 No Content\r\n"
PROCESSING = b"HTTP/1.1 102 Processing\r\n\r\n"
SUCCESS = [NO_CONTENT + b"\r\n"]


@pytest.fixture
def anyio_backend():
    return "asyncio", {"use_uvloop": True}


@asynccontextmanager
async def answering(*answers):
    """Yield an address, and the headers of its requests. Each answer is a list of packets."""
    requests, left, tasks = [], iter(answers), []

    async def serve(reader, writer):
        tasks.append(asyncio.current_task())
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
            while head := await reader.readuntil(b"\r\n\r\n"):
                requests.append(parse_headers(BytesIO(head.partition(b"\r\n")[2])))
                for packet in next(left):
                    if writer.is_closing():
                        return
                    writer.write(packet)
                    await asyncio.sleep(0.01)

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}", requests
        await asyncio.gather(*tasks)


async def post(url, proxy="", times=1):
    client = WebhookClient(Webhook(url, (b"secret",)), proxy)
    try:
        return [await client.post("id", b"") for _ in range(times)]
    finally:
        await client.close()


def basic(login):
    return f"Basic {b64encode(login.encode()).decode()}"


ODD_SUCCESSES = {
    "204 with a body": [NO_CONTENT + b"Content-Length: 2\r\n\r\nok"],
    "204 with a late body": [NO_CONTENT + b"Content-Length: 2\r\n\r\n", b"ok"],
    "204 with chunks": [NO_CONTENT + b"Transfer-Encoding: chunked\r\n\r\n", b"0\r\n\r\n"],
    "long header": [b"HTTP/1.1 200 OK\r\nSet-Cookie: " + b"a" * 100_000 + b"\r\n\r\n"],
    "not a header": [b"HTTP/1.1 200 OK\r\nNotice: in /var/www\x00\r\nhello\r\n\r\n"],
    "headers never end": [b"HTTP/1.1 20", b"2 Accepted\r\n"],
    "bad chunks": [b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n", b"zz\r\n"],
    "after an interim answer": [b"HTTP/1.1 100 Continue\r\n\r\n", b"HTTP/1.0 200 OK\r\n?\r\n"],
    "after many interim answers": [PROCESSING * 100, *SUCCESS],
}


@pytest.mark.parametrize("answer", ODD_SUCCESSES.values(), ids=ODD_SUCCESSES)
async def test_a_2xx_status_line_is_success_and_what_follows_spoils_no_later_answer(answer):
    async with answering(answer, SUCCESS) as (address, requests):
        assert await post(f"http://{address}", times=2) == [Outcome("delivered")] * 2
    assert len(requests) == 2


@pytest.mark.parametrize(
    ("answer", "result"),
    [
        (b"HTTP/1.1 500 Oops\r\n?\r\n\r\nHTTP/1.1 200 OK\r\n\r\n", "refused"),
        (b"200 OK\r\n\r\n", "unreachable"),
    ],
)
async def test_a_200_that_is_not_in_the_status_line_is_no_success(answer, result):
    async with answering([answer]) as (address, _):
        [outcome] = await post(f"http://{address}")
    assert outcome.result == result


async def test_interim_answers_without_end_are_cut_off():
    async with answering(repeat(PROCESSING * 200, 1000)) as (address, _):
        outcomes = await post(f"http://{address}")
    assert outcomes == [Outcome("unreachable", "no final status in 16384 bytes")]


@pytest.mark.parametrize(
    ("written", "login"),
    [
        ("me:合言葉", "me:合言葉"),
        ("mé:päss", "mé:päss"),
        ("me:p%C3%A4ss%40%2F+", "me:päss@/+"),
        ("token", "token:"),
    ],
)
async def test_a_login_is_sent_as_utf_8_to_the_receiver_and_to_the_proxy(written, login):
    refusal = [b"HTTP/1.1 407 No\r\nContent-Length: 0\r\n\r\n"]
    async with answering(SUCCESS, SUCCESS, refusal) as (address, requests):
        await post(f"http://{written}@{address}/hook")
        await post(f"http://{address}/hook", proxy=f"http://{written}@{address}")
        [tunnelled] = await post(f"https://a:b@{address}", proxy=f"http://{written}@{address}")
    sent = [(each["Authorization"], each["Proxy-Authorization"]) for each in requests]
    assert sent == [(basic(login), None), (None, basic(login)), (None, basic(login))]
    assert tunnelled.cause == "the proxy answered with status 407"
