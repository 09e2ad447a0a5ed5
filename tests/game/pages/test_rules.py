import re

import pytest
from django.urls import reverse

from game.engine.combinations import Kind
from game.pages.rules.pictures import PICTURES
from game.pages.rules.settlements import WORKED

LINKED_FROM_ROOMS = {
    *("combinations", "classic", "happy", "wild-card", "wild-rank", "four-with-two"),
    *("two", "tournament", "absence", "levels", "shuffle"),
}


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("language", "texts"),
    [
        ("zh-hans", ["什么是春天？", "列土封疆", "飞机带对", "农民甲 已达农民封顶"]),
        ("en", ["What is a spring?", "Rich as a Kingdom", "Aeroplane with pairs", "312,280"]),
    ],
)
def test_the_page_has_every_part_in_each_language(client, language, texts):
    page = client.get(reverse("rules"), headers={"accept-language": language}).text
    assert [text for text in texts if text not in page] == []
    anchors = set(re.findall(r' id="([\w-]+)"', page))
    assert anchors >= LINKED_FROM_ROOMS | set(re.findall(r'<a [^>]*href="#([\w-]+)"', page))


def test_every_kind_of_combination_is_pictured():
    pictures = PICTURES["combinations"] + PICTURES["four_with_two"]
    assert {picture.play.combination.kind for picture in pictures} == set(Kind)


@pytest.mark.parametrize(
    ("name", "stakes", "deltas"),
    [
        ("classic", [10 * 3 * 2 * 4, 10 * 3 * 2], (300, -240, -60)),
        ("short_purse", [10 * 3 * 4 * 2 * 2, 10 * 3 * 4 * 2], (-200, 134, 66)),
        ("happy", [5 * 3 * 3 * 8 * 2 * 2, 5 * 3 * 3 * 8 * 2], (-1720, 1000, 720)),
        ("tournament", [100 * 3 * 3 * 2] * 2, (-3600, 1800, 1800)),
    ],
)
def test_the_worked_settlements_are_the_ones_that_their_captions_tell(name, stakes, deltas):
    assert (WORKED[name].stakes, WORKED[name].result.deltas) == (stakes, deltas)
