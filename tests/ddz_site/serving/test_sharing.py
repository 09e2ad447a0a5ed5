"""The addresses that are given to friends."""

import pytest
import segno
from ifaddr import IP, Adapter

from ddz_site.serving import addresses, sharing
from tests.game.private.support import form_data
from tests.support.hands import store_hand
from tests.support.players import make_player

LINUX = {
    "lo": ["127.0.0.1", ("::1", 0, 0)],
    "docker0": ["172.17.0.1"],
    "wlan0": ["192.168.1.20", ("fe80::1", 0, 3), ("fd00::20", 0, 0)],
}
WINDOWS = {
    "Hyper-V Virtual Ethernet Adapter": ["172.24.16.1"],
    "VirtualBox Host-Only Ethernet Adapter": ["192.168.56.1"],
    "VMware Virtual Ethernet Adapter for VMnet8": ["192.168.80.1"],
    "TAP-Windows Adapter V9": ["10.8.0.2"],
    "Mihomo": ["198.18.0.1"],
    "Realtek PCIe GbE Family Controller": ["169.254.3.4", "10.1.1.5"],
    "Intel(R) Wi-Fi 6 AX201 160MHz": ["192.168.1.20"],
}


@pytest.fixture
def plug_in(monkeypatch):
    def adapters(found, name=None):
        made = [
            Adapter(name or nice_name, nice_name, [IP(ip, 24, nice_name) for ip in ips])
            for nice_name, ips in found.items()
        ]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: made)

    return adapters


def test_phones_are_given_the_addresses_that_they_can_reach(plug_in):
    plug_in(LINUX)
    assert addresses.for_other_devices("127.0.0.1") == []
    assert addresses.for_other_devices("10.0.0.5") == ["10.0.0.5"]
    assert addresses.for_other_devices("0.0.0.0") == ["192.168.1.20"]
    assert addresses.for_other_devices("::") == ["192.168.1.20", "fd00::20"]
    plug_in(WINDOWS, name="{846EE342-7039-11DE-9D20-806E6F6E6963}")
    assert addresses.for_other_devices("0.0.0.0") == ["192.168.1.20", "10.1.1.5"]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("listening", "host", "peer", "origin"),
    [
        ("0.0.0.0", "127.0.0.1:8000", "127.0.0.1", "http://192.168.1.20:8000"),
        ("::", "localhost:8000", "::ffff:127.0.0.1", "http://192.168.1.20:8000"),
        ("0.0.0.0", "den.local:8000", "192.168.1.7", "http://den.local:8000"),
        ("127.0.0.1", "127.0.0.1:8000", "127.0.0.1", None),
        ("0.0.0.0", "localhost:8000", "172.17.0.1", None),  # in a container
    ],
)
def test_an_invitation_has_an_address_that_friends_can_open_or_says_that_there_is_none(
    client, settings, monkeypatch, plug_in, listening, host, peer, origin
):
    settings.ALLOWED_HOSTS = ["*"]
    plug_in(LINUX)
    monkeypatch.setattr(sharing, "_listening", (listening, 8000))
    client.defaults.update(HTTP_HOST=host, REMOTE_ADDR=peer)
    path = client.post("/friends/", form_data()).url
    page = client.get(path).text
    link = f"{origin or f'http://{host}'}{path}join/"
    drawn = segno.make(link, micro=False).png_data_uri(scale=6, border=2)
    assert f'value="{link}"' in page
    assert ("--host 0.0.0.0" in page, drawn in page) == (not origin, bool(origin))


@pytest.mark.django_db
@pytest.mark.parametrize("host", ["localhost", "192.168.1.20"])
def test_a_link_to_pass_on_comes_with_a_warning_if_nobody_else_could_open_it(client, host):
    client.force_login(player := make_player())
    hand = f"/hands/{store_hand([player]).slug}"
    for path in ("/friends/list/", "/puzzles/1/", f"{hand}/play/?seat=0"):
        page = client.get(path, headers={"host": host, "accept-language": "en"}, follow=True)
        assert "data-copies" in page.text, path
        assert ("Only this computer" in page.text) == (host == "localhost"), path
