"""The stand-ins for what the oldest supported browsers lack, in a Chromium stripped of it."""

from playwright.sync_api import expect

from tests.browser.playing import pick, press, selected
from tests.browser.staged_table import PLAIN, StagedTable
from tests.support.players import make_player

AS_AT_THE_FLOOR = """
for (const name of ["showModal", "close", "open"]) delete HTMLDialogElement.prototype[name];
const supports = CSS.supports;
CSS.supports = (...given) => !given.join().includes("dvh") && supports(...given);
"""
SCREEN_HEIGHT = "document.documentElement.style.getPropertyValue('--screen-height')"


def test_the_table_works_without_dialogs_or_dvh(visit):
    player = make_player()
    table = StagedTable([player], *PLAIN, "bid3 - -")
    page = visit("about:blank", player=player, size=(390, 844), touch=True)
    page.add_init_script(AS_AT_THE_FLOOR)
    page.goto(table.path)
    assert page.evaluate(SCREEN_HEIGHT) == "844px"
    page.set_viewport_size({"width": 390, "height": 664})
    page.wait_for_function(f"() => {SCREEN_HEIGHT} === '664px'")

    pick(page, "5S")
    leaving, stay = page.locator("#leave-dialog"), page.get_by_role("button", name="继续")
    for dismiss in (
        stay.tap,
        lambda: page.keyboard.press("Escape"),
        lambda: page.touchscreen.tap(60, 560),  # on a card, were it not for the dialog
    ):
        press(page, "#leave")
        expect(leaving).to_be_in_viewport(ratio=1)
        expect(stay).to_be_focused()
        page.keyboard.press("Tab")
        expect(leaving.locator(".danger")).to_be_focused()
        dismiss()
        expect(leaving).to_be_hidden()
        expect(page.locator("#leave")).to_be_focused()
        assert selected(page) == ["5S"]


def test_only_a_browser_below_the_floor_is_told_so_and_the_form_follows_its_mode(visit):
    page = visit("/friends/")
    expect(page.locator("#old-browser")).to_be_hidden()
    press(page, "#make summary")
    for mode, shown, hidden in (("happy", "only", "not"), ("classic", "not", "only")):
        page.check(f'[name="mode"][value="{mode}"]')
        expect(page.locator(f".{shown}-happy").first).to_be_visible()
        expect(page.locator(f".{hidden}-happy").first).to_be_hidden()

    for missing in (
        "Element.prototype.replaceChildren",
        "Intl.DateTimeFormat.prototype.formatRange",
    ):
        old = page.context.new_page()
        old.add_init_script(f"delete {missing}")
        old.goto("/")
        expect(old.locator("#old-browser")).to_be_in_viewport(ratio=1)
        expect(old.locator("#old-browser")).to_contain_text("浏览器版本太旧")
