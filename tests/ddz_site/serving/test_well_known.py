import struct
from urllib.robotparser import RobotFileParser

import pytest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("language", "name"), [("zh-CN", "斗地主"), ("en", "Dou Dizhu")])
def test_the_manifest_is_translated(client, language, name):
    response = client.get("/manifest.webmanifest", headers={"accept-language": language})
    assert response["Content-Type"] == "application/manifest+json"
    assert response.json()["name"] == name


def test_the_manifests_icons_have_the_sizes_that_it_states(client, settings):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        png = client.get(icon["src"]).getvalue()
        assert "{}x{}".format(*struct.unpack(">II", png[16:24])) == icon["sizes"]


def test_crawlers_are_kept_out_of_the_admin(client):
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    assert robots.can_fetch("*", "/")
    assert not robots.can_fetch("*", "/admin/login/")
