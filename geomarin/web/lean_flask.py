"""Flask, with the steps of every request that cost the most made cheaper."""

from collections.abc import Callable
from typing import Any

import orjson
from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider

_REPLY_OPTIONS = orjson.OPT_NON_STR_KEYS | orjson.OPT_APPEND_NEWLINE


class _JsonProvider(DefaultJSONProvider):
    sort_keys = False

    def response(self, *args: Any, **kwargs: Any) -> Response:
        body = orjson.dumps(self._prepare_response_obj(args, kwargs), _plain, _REPLY_OPTIONS)
        return Response(body, content_type=self.mimetype)


def _plain(value: object) -> object:
    """orjson takes no named tuple, and none of NumPy's floats."""
    if isinstance(value, tuple):
        return tuple(value)
    if isinstance(value, float):
        return float(value)
    raise TypeError


class LeanFlask(Flask):
    json_provider_class = _JsonProvider

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """Nothing here is async, so no hook need be inspected."""
        return func
