import pytest
from django.core.exceptions import BadRequest, PermissionDenied
from django.test import Client
from django.urls import path
from django.utils.functional import SimpleLazyObject
from django.views.defaults import server_error

from ddz_site.urls import urlpatterns as site_patterns
from tests.support.players import make_player


def fail(request, error):
    raise error("a private detail")


urlpatterns = [
    path("bad/", fail, {"error": BadRequest}),
    path("forbidden/", fail, {"error": PermissionDenied}),
    path("broken/", fail, {"error": RuntimeError}),
    *site_patterns,
]
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db]


@pytest.fixture
def client():
    return Client(raise_request_exception=False, enforce_csrf_checks=True)


@pytest.mark.parametrize(
    ("method", "url", "status", "english", "chinese"),
    [
        ("GET", "/bad/", 400, "We could not read that request", "这个请求没看懂"),
        ("GET", "/forbidden/", 403, "This page is not open to you", "你无权访问这个页面"),
        ("POST", "/i18n/setlang/", 403, "This page has expired", "页面已过期"),
        ("GET", "/missing/", 404, "That card is not in the deck", "牌堆里没有这张牌"),
        ("GET", "/broken/", 500, "We dropped the cards", "哎呀，牌撒了一地"),
    ],
)
def test_error_pages_are_translated_and_discreet(client, method, url, status, english, chinese):
    for language, heading in [("en", english), ("zh-CN", chinese)]:
        response = client.generic(method, url, headers={"accept-language": language})
        assert response.status_code == status
        assert f"<h1>{heading}</h1>" in response.text
        assert "a private detail" not in response.text


def test_the_server_error_page_needs_no_database(rf, django_assert_num_queries):
    request = rf.get("/")
    request.user = SimpleLazyObject(make_player)  # a query, should the page look at it
    with django_assert_num_queries(0):
        assert "error-page" in server_error(request).text
