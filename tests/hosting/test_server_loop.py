"""The server's loop and its channels do no needless work."""

import selectors
import socket
import sys
import threading
import time
from contextlib import ExitStack, contextmanager

import pytest
import requests
import waitress
from waitress.channel import HTTPChannel

from geomarin.web import server_loop
from geomarin.web.whole_replies import WholeReplyChannel
from tests.hosting.support import wait_for

LARGE = bytes(range(256)) * 40_000


def app(environ, start_response):
    body = LARGE if environ["PATH_INFO"] == "/large" else b"small"
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


@contextmanager
def looping(channel_class=HTTPChannel, **options):
    """Gives the server's address and its channels."""
    listener, channels = socket.create_server(("127.0.0.1", 0)), {}
    server = waitress.create_server(app, channels, sockets=[listener], **options)
    server.channel_class = channel_class
    thread = threading.Thread(target=server_loop.run, args=(server, channels))
    thread.start()
    try:
        yield listener.getsockname(), channels
    finally:
        server.readable = sys.exit
        server.pull_trigger()
        thread.join()
        server.asyncore.close_all(channels)


def get(address, path="/"):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(f"http://127.0.0.1:{address[1]}{path}", timeout=30).content


def test_a_request_does_not_question_the_idle_connections(monkeypatch):
    monkeypatch.setattr(server_loop, "ROUND_SECONDS", 3600)
    questioned = []

    class Counting(HTTPChannel):
        def readable(self):
            questioned.append(self.addr)
            return super().readable()

    with looping(Counting) as (address, _), ExitStack() as stack:
        idle = [stack.enter_context(socket.create_connection(address, 30)) for _ in range(50)]
        assert [get(address) for _ in range(20)] == [b"small"] * 20
        assert {questioned.count(one.getsockname()) for one in idle} == {1}
        assert get(address, "/large") == LARGE
        start = b"GET / HTTP/1.1\r\nHost: localhost\r\n"
        idle[7].sendall(start + b"\r\n" + start + b"Connection: close\r\n\r\n")
        assert stack.enter_context(idle[7].makefile("rb")).read().count(b"small") == 2


def test_the_loop_does_not_spin_while_a_thread_sends():
    offers = []

    class Slow(HTTPChannel):
        def send(self, data, **options):
            self.server.pull_trigger()  # As another request would, at that moment.
            time.sleep(0.1)
            return super().send(data, **options)

        def handle_write(self):
            offers.append(self.addr)
            super().handle_write()

    with looping(Slow) as (address, _):
        assert get(address) == b"small"
    assert offers == []


def test_a_reply_goes_with_its_headers():
    sent = []

    class Noting(WholeReplyChannel):
        def send(self, data, **options):
            sent.append(data)
            return super().send(data, **options)

    with looping(Noting) as (address, _):
        assert get(address) == b"small"
        assert len(sent) == 1
        assert get(address, "/large") == LARGE


@pytest.mark.parametrize("selector", [selectors.DefaultSelector, selectors.SelectSelector])
def test_an_idle_connection_times_out_and_makes_room_for_one_that_waits(monkeypatch, selector):
    """The second is the one on Windows, and fails if it is left with a closed socket."""
    monkeypatch.setattr(server_loop, "DefaultSelector", selector)
    with (
        looping(connection_limit=3, channel_timeout=1, cleanup_interval=1) as (address, channels),
        socket.create_connection(address, 30) as idle,
    ):
        wait_for(lambda: len(channels) == 3)
        assert get(address) == b"small"
        assert idle.recv(1) == b""
