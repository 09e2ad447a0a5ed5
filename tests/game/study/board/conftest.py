import pytest
from django.conf import settings
from django.core.cache import cache


@pytest.fixture
def client(client, db):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    cache.clear()
    return client
