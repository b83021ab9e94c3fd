"""The links that `serve` prints."""

import ifaddr
import pytest

from geomarin.cli.serve import names_to_open

OWN = ["127.0.0.1", "169.254.10.20", ("fe80::1", 0, 2)]


@pytest.mark.parametrize(
    ("host", "held", "names"),
    [
        ("0.0.0.0", [*OWN, "192.168.1.20", "10.8.0.2"], ["192.168.1.20", "10.8.0.2"]),
        ("0.0.0.0", OWN, ["127.0.0.1"]),
        ("localhost", ["192.168.1.20"], ["localhost"]),
        ("::1", [], ["[::1]"]),
    ],
)
def test_a_link_is_one_that_the_players_can_open(monkeypatch, host, held, names):
    adapter = ifaddr.Adapter("wifi", "Wi-Fi", [ifaddr.IP(one, 24, "Wi-Fi") for one in held])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert names_to_open(host) == names
