import re
from xml.etree import ElementTree

from accounts.levels import TITLES
from accounts.models import Avatar, Pet
from game.wording import BOT_NAMES
from tests.support.site import ROOT, wait_until

IMAGES = ROOT / "static" / "img"
CARDS = [f"c{rank}{suit}" for rank in "3456789TJQKA2" for suit in "SHDC"]
CARDS += ["cBJ", "cRJ", "cWW", "cback", "cBJ-en", "cRJ-en", "cWW-en"]

DRAW_SYMBOLS = """urls => {
    document.body.innerHTML = urls.map(
        url => `<svg width="50" height="70"><use href="${url}"/></svg>`).join("");
}"""
BLANK_SYMBOLS = """[...document.querySelectorAll("use")]
    .filter(use => use.getBBox().width < 10).map(use => use.href.baseVal)"""
SHARE_PAINTED = """async url => {
    const image = Object.assign(new Image(), { src: url });
    await image.decode();
    const canvas = new OffscreenCanvas(40, 40).getContext("2d");
    canvas.drawImage(image, 0, 0, 40, 40);
    const pixels = canvas.getImageData(0, 0, 40, 40).data;
    return pixels.filter((value, index) => index % 4 === 3 && value).length / 1600;
}"""


def symbols(sprite):
    return re.findall(r'<symbol id="([^"]+)"', (IMAGES / sprite).read_text())


def test_every_card_icon_and_picture_draws_something(visit):
    page = visit()
    urls = [f"/static/img/cards.svg#{card}" for card in CARDS]
    urls += [f"/static/img/icons.svg#{icon}" for icon in symbols("icons.svg")]
    with page.expect_response("**/cards.svg"):
        page.evaluate(DRAW_SYMBOLS, urls)
    pictures = ["logo", "hero", "landlord", "farmer", "pet-cloud", "pet-halo", "avatars/bot"]
    pictures += [f"avatars/{name}" for name in Avatar.values]
    pictures += [f"avatars/bot-{number}" for number in range(len(BOT_NAMES))]
    pictures += [f"pets/{name}" for name in Pet.Drawing.values]
    pictures += [f"titles/{title.level}" for title in TITLES]
    for name in pictures:
        assert page.evaluate(SHARE_PAINTED, f"/static/img/{name}.svg") > 0.1, name
    wait_until(lambda: not page.evaluate(BLANK_SYMBOLS), "every symbol to be drawn", 20)


def test_the_sprites_use_nothing_that_a_browser_drops_from_an_external_symbol():
    for sprite in ["cards.svg", "icons.svg"]:
        source = (IMAGES / sprite).read_text()
        assert re.findall(r"url\(|<style|style=|<text", source) == []
        assert set(re.findall(r'href="#([^"]+)"', source)) <= set(re.findall(r'id="(.+?)"', source))


def test_no_card_has_so_many_shapes_that_a_hand_would_hold_up_an_old_phone():
    parts = {each.get("id"): each for each in ElementTree.parse(IMAGES / "cards.svg").iter()}

    def elements_in(name):
        used = (each.get("href", "")[1:] for each in parts[name].iter())
        return sum(1 + (elements_in(other) if other else 0) for other in used)

    assert sum(map(elements_in, CARDS)) / len(CARDS) < 16


def test_every_icon_that_a_template_names_exists():
    named = {
        icon
        for path in (ROOT / "templates").rglob("*.html")
        for icon in re.findall(r'\sicon[ =]"([\w-]+)"', path.read_text())
    }
    assert {"lock", "trophy"} <= named
    assert named <= set(symbols("icons.svg"))
