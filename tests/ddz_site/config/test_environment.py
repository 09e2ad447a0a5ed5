from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from ddz_site.config import environment
from ddz_site.config.databases import database_settings
from ddz_site.serving import addresses


def database(url):
    return database_settings(url, Path())


def listen(place):
    return addresses.check(*place)


@pytest.mark.parametrize(
    ("check", "value", "named"),
    [
        (environment.time_zone, "Mars/Olympus", "DDZ_TIME_ZONE"),
        (environment.time_zone, "Asia", "DDZ_TIME_ZONE"),
        (environment.time_zone, "../passwd", "DDZ_TIME_ZONE"),
        (environment.channel_layers, "hunter2@localhost", "REDIS_URL"),
        (environment.channel_layers, "redis://:hunter2@localhost:port", "REDIS_URL"),
        (environment.channel_layers, "redis://hunter2/x@localhost", "REDIS_URL"),
        (environment.public_origin, "ddz.example.com", "DDZ_PUBLIC_URL"),
        (environment.public_origin, "https://example.com/ddz", "DDZ_PUBLIC_URL"),
        (environment.public_origin, "https://a:hunter2@example.com", "DDZ_PUBLIC_URL"),
        (environment.public_origin, "https://example.com:port", "DDZ_PUBLIC_URL"),
        (environment.public_origin, "https://*.example.com", "DDZ_PUBLIC_URL"),
        (database, "mysql://a:hunter2@localhost/b", "DATABASE_URL"),
        (database, "postgres://a:hunter2@localhost:port/b", "DATABASE_URL"),
        (database, "postgres://a:1/hunter2@localhost/b", "DATABASE_URL"),
        (database, "postgres://a:hunter2@localhost", "DATABASE_URL"),
        (database, "sqlite://:memory:", "DATABASE_URL"),
        (listen, ("127.0.0.1", 65536), "--port"),
        (listen, ("a..b", 0), "--host"),
    ],
)
def test_a_bad_value_is_named_but_no_password(monkeypatch, check, value, named):
    monkeypatch.setenv("LC_ALL", "C")
    with pytest.raises(ImproperlyConfigured, match=named) as raised:
        check(value)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize(
    ("url", "origin", "host"),
    [
        ("", "", "*"),
        ("https://DDZ.example.com:443/", "https://ddz.example.com", "ddz.example.com"),
        ("http://[fd00::1]:8000", "http://[fd00::1]:8000", "[fd00::1]"),
        ("https://例子.example", "https://xn--fsqu00a.example", "xn--fsqu00a.example"),
    ],
)
def test_the_public_url_is_read_as_a_browser_would(url, origin, host):
    assert environment.public_origin(url) == origin
    assert environment.allowed_hosts(origin) == [host]
