from playwright.sync_api import expect

from tests.browser.playing import press
from tests.browser.staged_table import PLAIN, StagedTable
from tests.game.voices.test_clips import CLIPS
from tests.support.players import make_player

# Notes the size of each clip that is decoded and then sounded, and counts the synthesised notes.
LISTEN = """() => {
  Object.assign(window, { spoken: [], notes: 0 });
  const { decodeAudioData } = BaseAudioContext.prototype;
  BaseAudioContext.prototype.decodeAudioData = async function (bytes) {
    const size = bytes.byteLength;
    return Object.assign(await decodeAudioData.call(this, bytes), { size });
  };
  for (const { prototype } of [AudioBufferSourceNode, AudioScheduledSourceNode]) {
    const { start } = prototype;
    prototype.start = function (at) {
      if (this.buffer?.size) spoken.push(this.buffer.size);
      else notes += 1;
      start.call(this, at);
    };
  }
}"""


def size_of(voice, name):
    start, end = CLIPS[voice][name][0]["bytes"]
    return end - start


def test_a_seat_speaks_in_its_voice_and_voices_effects_and_music_each_have_a_switch(visit):
    player = make_player("小明", voice="woman")
    table = StagedTable([None, player], *PLAIN, "bid3 - -")
    page = table.open(visit, player)
    page.evaluate(LISTEN)
    press(page, '[data-opens="options-dialog"]')
    expect(page.get_by_label("音乐")).not_to_be_checked()
    page.get_by_label("音效").uncheck()
    page.wait_for_function(
        "() => performance.getEntries().filter(each => each.name.endsWith('.mp3')).length == 2"
    )
    page.keyboard.press("Escape")

    table.do("555")
    page.wait_for_function("() => spoken.length == 1")
    press(page, '[data-opens="talk-dialog"]')
    page.get_by_role("button", name="别急，让我想想。").click()
    page.wait_for_function("() => spoken.length == 2")
    heard = [size_of("man", "trio-5"), size_of("woman", "phrase-think")]
    assert page.evaluate("[spoken, notes]") == [heard, 0]

    press(page, '[data-opens="options-dialog"]')
    page.get_by_label("配音").uncheck()
    table.do("-")
    expect(page.locator("#announcement")).to_have_attribute("data-says", "pass")
    page.get_by_label("音乐").check()
    page.wait_for_function("() => notes > 0")
    assert page.evaluate("spoken") == heard
