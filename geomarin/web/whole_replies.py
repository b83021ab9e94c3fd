"""waitress sends a reply's headers and its body apart, and each send hands the thread over."""

from waitress.channel import HTTPChannel
from waitress.task import WSGITask


class _Task(WSGITask):  # type: ignore[misc]
    wrote_header: bool

    def write(self, data: bytes) -> None:
        if self.wrote_header or len(data) != self.content_length:
            super().write(data)
        else:
            self.channel.write_soon(self.build_response_header() + data)
            self.wrote_header, self.content_bytes_written = True, len(data)


class WholeReplyChannel(HTTPChannel):  # type: ignore[misc]
    """Sends the two together, if the body comes in one piece."""

    task_class = _Task
