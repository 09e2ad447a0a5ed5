"""What of friends and sharing needs a browser: the banner, the clipboard and the picture."""

from playwright.sync_api import expect

from game.tables.play import ending
from tests.browser.playing import press
from tests.browser.staged_table import PLAIN, StagedTable
from tests.support.hands import store_hand
from tests.support.players import make_player

# Whether the first card, the landlord's, is drawn on paper; and the picture's width.
FIRST_CARD = """image => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.drawImage(image, -96, -640);
  return [pen.getImageData(0, 0, 1, 1).data[0] > 230, image.naturalWidth];
}"""


def test_a_friend_is_added_at_a_seat_and_invited_and_a_result_is_drawn(visit):
    ann, bo = make_player("Ann"), make_player("Bo")
    table = StagedTable([ann, bo], *PLAIN)
    hers = table.open(visit, ann, size=(390, 844), touch=True)
    his = visit(f"/hands/{store_hand([make_player()]).slug}/", player=bo)

    press(hers, '[data-place="1"] .face > button')
    press(hers, '.tie [value="ask"]')
    press(his, "#make-picture")
    picture = his.locator('.result-picture img[src^="data:image/jpeg"]')
    expect(picture).to_be_visible()
    assert picture.evaluate(FIRST_CARD) == [True, 1080]
    press(his, '.friend-call [value="accept"]')
    expect(his.locator(".friend-call")).to_have_count(0)

    table.change(ending.void)
    his.goto("/friends/list/")
    press(his, '#circle [formaction$="/invite/"]')
    his.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(his, "#copy-invitation")
    expect(his.locator("#notice")).to_contain_text("已复制")
    assert his.evaluate("navigator.clipboard.readText()").endswith(f"{his.url}join/")
    hers.keyboard.press("Escape")
    press(hers, '.friend-call [value="accept"]')
    hers.wait_for_url(his.url)
    expect(his.locator("#gathering .avatar[src]")).to_have_count(2)
