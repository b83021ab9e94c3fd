"""The quicker JSON gives what Flask's own would."""

import json

import numpy as np
from flask import Flask
from markupsafe import Markup

from geomarin.core.geo import Position
from geomarin.web.lean_flask import LeanFlask


def test_a_reply_reads_the_same():
    reply = {
        "position": Position(np.float64(37.9), -122.6),
        "tally": {0: 1, 6: None},
        "text": [Markup("<b>"), 'Peña ★\u2028"\0'],
    }
    with Flask("plain").app_context() as plain, LeanFlask("lean").app_context() as lean:
        expected, given = (one.app.json.response(reply) for one in (plain, lean))
    assert (given.content_type, json.loads(given.data)) == (expected.content_type, expected.json)
