from types import SimpleNamespace

from accounts.errands import give_up_place
from game.thinking import asking


def test_a_page_stands_aside_and_asks_as_its_player_or_else_its_browser(rf, settings, monkeypatch):
    def owner_of(player_id, token):
        request = rf.get("/", headers={"cookie": f"{settings.CSRF_COOKIE_NAME}={token}"})
        request.user = SimpleNamespace(pk=player_id)
        return asking.ask(request, int)

    monkeypatch.setattr(asking.pool, "run", lambda work, owner, kind: owner)
    stood_aside = []
    before = give_up_place.set(lambda: stood_aside.append(True))
    try:
        assert owner_of(7, "a") == owner_of(7, "b") != owner_of(None, "a") != owner_of(None, "b")
    finally:
        give_up_place.reset(before)
    assert len(stood_aside) == 4
