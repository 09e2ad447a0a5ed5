import pytest
from django.test import override_settings

from ddz_site.config.environment import allowed_hosts
from ddz_site.serving import proxy

PUBLIC = "https://ddz.example"


@pytest.fixture
def seen():
    def as_seen(public_url="", peer="127.0.0.1", host="ddz.example", **headers):
        sent = [(name.replace("_", "-").encode(), text.encode()) for name, text in headers.items()]
        scope = {"type": "http", "scheme": "http", "client": [peer, 1]}
        scope["headers"] = [(b"host", host.encode()), *sent]
        with override_settings(PUBLIC_URL=public_url, ALLOWED_HOSTS=allowed_hosts(public_url)):
            scope = proxy.as_the_visitor_sent_it(scope)
        return f"{scope['scheme']}://{dict(scope['headers'])[b'host'].decode()}", scope["client"][0]

    return as_seen


@pytest.mark.parametrize(
    ("asked", "opened"),
    [
        ({"origin": PUBLIC}, PUBLIC),
        ({"origin": PUBLIC, "peer": "1.2.3.4"}, PUBLIC),
        ({"origin": PUBLIC, "host": "ddz.example:443"}, PUBLIC),
        ({"referer": f"{PUBLIC}/friends/", "x_forwarded_proto": "http"}, PUBLIC),
        ({"referer": "http://ddz.example/", "x_forwarded_proto": "https, http"}, PUBLIC),
        ({"origin": "http://ddz.example", "x_forwarded_proto": "https"}, "http://ddz.example"),
        ({"origin": "https://other.example"}, "http://ddz.example"),
        ({"origin": "https://ddz.example:8443"}, "http://ddz.example"),
        ({"origin": "https://["}, "http://ddz.example"),
        ({"host": "localhost:8000", "x_forwarded_host": "ddz.example"}, "http://ddz.example"),
        ({"host": "ddz.example:81", "x_forwarded_host": "ddz.example"}, "http://ddz.example:81"),
        ({"peer": "1.2.3.4", "x_forwarded_host": "other.example"}, "http://ddz.example"),
        ({"public_url": PUBLIC, "x_forwarded_host": "other.example"}, PUBLIC),
        ({"public_url": PUBLIC, "peer": "1.2.3.4", "origin": PUBLIC}, "http://ddz.example"),
    ],
)
def test_what_the_visitor_opened(seen, asked, opened):
    assert seen(**asked)[0] == opened


@pytest.mark.parametrize(
    ("peer", "forwarded", "visitor"),
    [
        ("127.0.0.1", "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        ("::ffff:172.18.0.1", "2001:db8::1", "2001:db8::1"),
        ("1.2.3.4", "192.0.2.1", "1.2.3.4"),
    ],
)
def test_only_a_nearby_proxy_says_who_the_visitor_is(seen, peer, forwarded, visitor):
    assert seen(PUBLIC, peer, x_forwarded_for=forwarded)[1] == visitor


@pytest.mark.parametrize(
    ("peer", "host"),
    [("127.0.0.1", "localhost:8000"), ("::1", "[::1]"), ("192.168.1.7", "192.168.1.20:8000")],
)
def test_a_visitor_who_comes_directly_keeps_their_address(seen, peer, host):
    assert seen(peer=peer, host=host)[1] == peer


@pytest.mark.parametrize(
    ("public_url", "header", "mark"),
    [
        ("", "x_forwarded_for", "2001:db8:{}::1"),
        ("", "cookie", "csrftoken={}"),
        (PUBLIC, "cookie", "csrftoken={}"),
    ],
)
def test_a_party_behind_a_tunnel_shares_a_few_addresses_and_a_forger_gets_no_more(
    seen, public_url, header, mark
):
    def party():
        return [seen(public_url, **{header: mark.format(number)})[1] for number in range(400)]

    assert len(set(addresses := party())) == proxy.STAND_IN_ADDRESSES
    assert party() == addresses
