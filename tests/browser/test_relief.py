import pytest
from playwright.sync_api import expect

from accounts.models import Pet, Player
from tests.browser.playing import press
from tests.browser.staged_table import EXPLOSIVE, StagedTable
from tests.browser.test_table_absence import LANDLORD_GOES_OUT
from tests.support.players import make_player

SIZES = ((1280, 800), (844, 390), (390, 844))
IS_UNCOVERED = """button => {
  const { x, y, width, height } = button.getBoundingClientRect();
  return button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def expect_relief_in_sight(page):
    button = page.locator("#relief button")
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        expect(button).to_be_in_viewport(ratio=0.99)
        assert button.evaluate(IS_UNCOVERED), (page.url, width)


@pytest.mark.parametrize("locale", ["zh-CN", "en-GB"])
def test_whoever_loses_the_last_coin_sees_the_relief_wherever_they_go_next(visit, locale):
    players = [make_player(), make_player(coins=200)]
    opening, last_move = LANDLORD_GOES_OUT.rsplit(" ", 1)
    table = StagedTable(players, *EXPLOSIVE, opening)
    page = table.open(visit, players[1], size=SIZES[2], touch=True, locale=locale)
    table.do(last_move)
    expect_relief_in_sight(page)
    press(page, '#result [form="leave-form"]')
    page.wait_for_selector(".lobby")
    expect_relief_in_sight(page)
    page.goto(f"{table.path}away/")  # where one lands whose seat has been given up
    expect_relief_in_sight(page)
    expect(page.locator("#away form")).to_have_count(0)
    press(page, "#relief button")
    expect(page.locator("#away form")).to_be_visible()
    assert Player.objects.get(pk=players[1].pk).coins == 1000


def test_whoever_spends_the_last_coin_sees_the_relief_on_that_page(visit):
    pet = Pet.objects.get(slug="cat")
    page = visit("/pets/", player=make_player(coins=pet.price), size=SIZES[2], touch=True)
    expect(page.locator("#relief")).to_have_count(0)
    page.locator(f'form[action="/pets/{pet.pk}/adopt/"]').evaluate("form => form.submit()")
    expect_relief_in_sight(page)
