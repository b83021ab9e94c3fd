"""waitress's loop, at a cost that does not grow with the number of idle connections.

Its own loop questions every connection several times for each request. With 600 pupils connected,
that doubled the cost of a request. An idle connection wants only to read until something arrives
on it, so this loop leaves it with the system until then.
"""

import time
from selectors import EVENT_READ, EVENT_WRITE, BaseSelector, DefaultSelector, SelectorKey
from typing import Any

from waitress import wasyncore

# How often even the idle ones are looked at, since waitress 3.0 only marks those that time out.
ROUND_SECONDS = 1


def run(server: Any, channels: dict[int, Any]) -> None:
    """In place of `server.run()`. `channels` is the `map` that the server was made with."""
    try:
        with DefaultSelector() as selector:
            _loop(selector, server, channels)
    except (SystemExit, KeyboardInterrupt):
        server.task_dispatcher.shutdown()


def _loop(selector: BaseSelector, server: Any, channels: dict[int, Any]) -> None:
    keys: dict[int, SelectorKey] = {}  # The selector's own map is slow to say that it lacks one.
    idle: set[int] = set()
    stirring: set[int] = set()
    listener, next_round = server.socket.fileno(), 0.0
    while channels:
        if time.monotonic() >= next_round:
            stirring, idle, next_round = stirring | idle, set(), time.monotonic() + ROUND_SECONDS
        # First, since asking the server has it close the connections that have timed out.
        _watch(selector, keys, listener, server)
        for number in (stirring | (channels.keys() ^ idle)) - {listener}:
            channel = channels.get(number)
            events = _watch(selector, keys, number, channel)
            idle.discard(number)
            stirring.discard(number)
            if channel is not None:
                (idle if events == EVENT_READ else stirring).add(number)
        for key, events in selector.select(ROUND_SECONDS):
            idle.discard(key.fd)
            stirring.add(key.fd)
            for event, handle in ((EVENT_READ, wasyncore.read), (EVENT_WRITE, wasyncore.write)):
                if events & event and channels.get(key.fd) is key.data:
                    handle(key.data)


def _watch(selector: BaseSelector, keys: dict[int, SelectorKey], number: int, channel: Any) -> int:
    """Has the selector wait for what the channel wants now. None is a channel that has closed."""
    events = 0
    if channel is not None:
        events = EVENT_READ * bool(channel.readable()) | EVENT_WRITE * _has_more_to_send(channel)
    key = keys.get(number)
    # A new connection may have the number of one that has just closed.
    if key and (key.data is not channel or key.events != events):
        selector.unregister(number)
        del keys[number]
    if events and number not in keys:
        keys[number] = selector.register(number, events, channel)
    return events


def _has_more_to_send(channel: Any) -> bool:
    """Waits out a thread's own sending. To spin meanwhile would keep that thread from running."""
    if not channel.writable():
        return False
    with channel.outbuf_lock:
        return bool(channel.writable())
