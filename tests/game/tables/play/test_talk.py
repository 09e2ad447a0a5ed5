from datetime import timedelta

import emoji
import msgspec
import pytest

from accounts.models import Player
from accounts.refusals import Refusal
from game import characters, engine, wording
from game.realtime.clock import as_datetime
from game.tables.play import commands, talk
from tests.game.private.support import join, make_table


def said(person):
    return [talk.words_of(line) for line in person.table.talk]


def test_a_public_table_has_phrases_but_no_free_text(world):
    speaker, *_ = world.deal()
    hand = speaker.table.hand
    speaker.send("phrase", key="hello")
    speaker.send("phrase", key="tea")
    with pytest.raises(Refusal, match="private tables only"):
        speaker.send("say", text="I have the rocket")
    with pytest.raises(Refusal):
        speaker.send("phrase", key="I have the rocket")
    assert said(speaker) == ["Hello, everyone!", "🍵"]
    assert speaker.table.hand == hand, "talk moves no clock"


def test_text_loses_only_what_is_invisible(world):
    host = make_table(world)
    host.send("say", text=" <b>好牌</b>\n\u202e\0👨\u200d👩\u200d👧 ")
    host.send("say", text=" \u200b\u200d ")
    with pytest.raises(Refusal, match="at most 80"):
        host.send("say", text="长" * 81)
    assert said(host) == ["<b>好牌</b> 👨\u200d👩\u200d👧"]


def test_a_flag_keeps_the_unseen_letters_that_name_it(world):
    host = make_table(world)
    wales = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
    host.send("say", text=f"{wales}\U000e0067")
    assert said(host) == [wales]


def test_an_emoji_is_one_character_and_the_box_and_the_socket_have_room(world):
    host = make_table(world)
    longest = max(emoji.EMOJI_DATA, key=lambda each: len(each.encode("utf-16-le")))
    text = longest * talk.LONGEST_TEXT
    host.send("say", text=text)
    with pytest.raises(Refusal, match="at most 80"):
        host.send("say", text=f"{text}!")
    assert said(host) == [text]
    assert len(text.encode("utf-16-le")) // 2 <= talk.MOST_UNITS
    fullest_box = commands.Say("长" * talk.MOST_UNITS)  # no character takes more bytes for a unit
    assert len(msgspec.json.encode(fullest_box)) <= commands.LONGEST_MESSAGE


def test_each_speaker_has_a_limit_on_any_process(world):
    host = make_table(world)
    friend, other_process = join(host), world.start_server()
    for _ in range(talk.MOST_LINES):
        host.send("say", text="hi")
    with pytest.raises(Refusal, match="too fast"):
        host.send("phrase", other_process, key="hello")
    friend.send("say", text="hush")
    world.wait(talk.WITHIN_MS)
    host.send("say", text="sorry")
    assert said(host)[-2:] == ["hush", "sorry"]


def test_only_the_latest_lines_are_kept(world):
    host = make_table(world)
    for number in range(talk.LINES_KEPT + 1):
        host.send("say", text=str(number))
        world.clock.now_ms += talk.WITHIN_MS
    assert said(host) == [str(number + 1) for number in range(talk.LINES_KEPT)]


def test_a_muted_player_is_silent_until_the_mute_ends(world):
    host = make_table(world)
    Player.objects.update(muted_until=as_datetime(world.now_ms) + timedelta(seconds=5))
    with pytest.raises(Refusal, match="muted"):
        host.send("phrase", key="hello")
    world.wait(5000)
    host.send("say", text="back")
    assert said(host) == ["back"]


def test_a_throw_is_talk_with_a_target_and_the_same_limits(world):
    thrower, target, _ = world.deal()
    thrower.send("throw", key="egg", seat=thrower.seat)
    with pytest.raises(Refusal):
        thrower.send("throw", key="brick", seat=target.seat)
    for _ in range(talk.MOST_LINES):
        thrower.send("throw", key="flower", seat=target.seat)
    assert [line.at_seat for line in thrower.table.talk] == [target.seat] * talk.MOST_LINES
    with pytest.raises(Refusal, match="too fast"):
        thrower.send("throw", key="cup", seat=target.seat)
    Player.objects.update(muted_until=as_datetime(world.now_ms + 1000))
    with pytest.raises(Refusal, match="muted"):
        target.send("throw", key="egg", seat=thrower.seat)


@pytest.mark.parametrize("talks", [0, 100])
def test_a_bots_remark_fits_how_its_side_did(world, monkeypatch, talks):
    character = characters.Character("", "man", talks, on_win="cool", on_loss="cry")
    monkeypatch.setattr(characters, "CHARACTERS", (character,))
    [person] = world.deal(people=1)
    world.play([person])
    assert bool(person.table.talk) == bool(talks)
    for line in person.table.talk[-1:]:
        has_won = engine.settle(person.state).has_won(line.seat)
        assert line.phrase in (("cool", "partner") if has_won else ("cry",))
        assert line.speaker == person.table.occupant(line.seat).name


def test_every_bot_has_a_character_that_says_only_what_people_can():
    assert len(characters.CHARACTERS) == len(wording.BOT_NAMES)
    for each in characters.CHARACTERS:
        assert {each.on_win, each.on_loss, each.on_bomb} <= {*talk.PHRASES, *talk.EMOJI}
