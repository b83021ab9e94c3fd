"""waitress's loop, at a cost that does not grow with the number of idle connections.

Its own loop questions every connection several times for each request. With 600 pupils connected,
that doubled the cost of a request. An idle connection wants only to read until something arrives
on it, so this loop leaves it with the system until then.
"""

import time
from selectors import EVENT_READ, EVENT_WRITE, BaseSelector, DefaultSelector
from typing import Any

from waitress import wasyncore

# How often even the idle ones are looked at, since waitress marks those that have timed out.
ROUND_SECONDS = 1


def run(server: Any, channels: dict[int, Any]) -> None:
    """In place of `server.run()`. `channels` is the `map` that the server was made with."""
    try:
        with DefaultSelector() as selector:
            _loop(selector, channels)
    except (SystemExit, KeyboardInterrupt):
        server.task_dispatcher.shutdown()


def _loop(selector: BaseSelector, channels: dict[int, Any]) -> None:
    idle: set[int] = set()
    stirring: set[int] = set()
    next_round = 0.0
    while channels:
        if time.monotonic() >= next_round:
            stirring, idle, next_round = stirring | idle, set(), time.monotonic() + ROUND_SECONDS
        for number in stirring | (channels.keys() - idle):
            channel = channels.get(number)
            events = _watch(selector, number, channel)
            stirring.discard(number)
            if channel is not None:
                (idle if events == EVENT_READ and not channel.accepting else stirring).add(number)
        for key, events in selector.select(ROUND_SECONDS):
            idle.discard(key.fd)
            stirring.add(key.fd)
            for event, handle in ((EVENT_READ, wasyncore.read), (EVENT_WRITE, wasyncore.write)):
                if events & event and channels.get(key.fd) is key.data:
                    handle(key.data)


def _watch(selector: BaseSelector, number: int, channel: Any) -> int:
    """Has the selector wait for what the channel wants now. None is a channel that has closed."""
    events = 0
    if channel is not None:
        events = EVENT_READ * bool(channel.readable()) | EVENT_WRITE * _has_more_to_send(channel)
    key = selector.get_map().get(number)
    # A new connection may have the number of one that has just closed.
    if key and (key.data is not channel or key.events != events):
        selector.unregister(number)
        key = None
    if events and not key:
        selector.register(number, events, channel)
    return events


def _has_more_to_send(channel: Any) -> bool:
    """Waits out a thread's own sending. To spin meanwhile would keep that thread from running."""
    if not channel.writable():
        return False
    with channel.outbuf_lock:
        return bool(channel.writable())
