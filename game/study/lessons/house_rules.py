"""What is special on this site."""

from django.utils.translation import gettext_lazy as _

from game.engine import Rules
from game.study.lessons.script import Lesson, Part, Turn

_WITH_CHALLENGE = Rules.of("classic", reveal=False)
_HAPPY = Rules.of("happy")
_EXTRA_CARD = Rules.of("classic", wild="card", challenge=False, reveal=False)
_WILD_RANK = Rules.of("classic", wild="rank", challenge=False, reveal=False)
_TWO = Rules.of("two")

CHALLENGE = Lesson(
    "challenge",
    _("Challenge, follow, counter"),
    _("How the stakes are raised in classic rooms."),
    (
        Part(
            rules=_WITH_CHALLENGE,
            hands="r22AA9999TJQK5566 * *",
            bottom="38K",
            first=2,
            prelude="bid3",
            script=(
                Turn(
                    _("A bid of 3 left you no chance to bid. With so strong a hand, challenge!"),
                    "challenge",
                    _("You hold a bomb, the big joker and two 2s: you are likely to win."),
                ),
                "-",
            ),
            moral=_("A farmer with no chance to bid may challenge, and so double their own stake."),
        ),
        Part(
            rules=_WITH_CHALLENGE,
            hands="b2AAKK789TJQ33344 * *",
            bottom="56Q",
            first=1,
            prelude="bid3 challenge",
            script=(
                Turn(
                    _("Your partner has challenged, and your cards are good too. Follow."),
                    "follow",
                    _("Two strong farmers will probably win, and following doubles your share."),
                ),
            ),
            moral=_("After a challenge, the other farmer is always asked whether to follow."),
        ),
        Part(
            rules=_WITH_CHALLENGE,
            hands="rb222AAA3456789KK * *",
            bottom="TJK",
            prelude="bid3 challenge follow",
            script=(
                Turn(
                    _("Now you are the landlord, and both have raised. With these cards, counter!"),
                    "counter",
                    _("You may counter until your second turn, but try it now: the red button."),
                ),
                Turn(
                    _("Both stakes are now ×4. Lead your long straight, from 3 to J."),
                    "3456789TJ",
                    _("Nine cards in a row, from 3 to J, leave you nothing but high cards."),
                ),
            ),
            moral=_("A counter doubles each raised stake again, whether you win or lose."),
        ),
    ),
    shows_stakes=True,
)

HAPPY = Lesson(
    "happy",
    _("The happy rules"),
    _("Call, grab, double and reveal, and bombs that snowball."),
    (
        Part(
            rules=_HAPPY,
            hands="rb222AAAKK3456789 * *",
            bottom="TQQ",
            script=(
                Turn(
                    _("Happy rooms have no bids, and start at ×3. Call, to be the landlord."),
                    "call",
                    _("With the rocket and three 2s, you want to be the landlord."),
                ),
                "grab -",
                Turn(
                    _("Someone has grabbed it from you: ×2. As the caller, you may grab it back."),
                    "grab",
                    _("The last to grab is the landlord, and this hand is worth another ×2."),
                ),
                Turn(
                    _("A pair in the bottom cards is ×2 more. Now everyone may double. Do so."),
                    "double",
                    _("Double first: a landlord's double counts against both farmers."),
                ),
                "- -",
                Turn(
                    _("Before you lead, you may show your cards to all for ×2. Reveal them."),
                    "reveal",
                    _("Once you have led, it is too late. Press the red button first."),
                ),
            ),
            moral=_("×96 before a card is played! Revealing during the deal is worth up to ×8."),
        ),
        Part(
            rules=_HAPPY,
            hands="KKKK 6666T8 3457",
            bottom="249",
            prelude="call - - - - - 4 T - 2 6666 -",
            script=(
                Turn(
                    _("That bomb was ×2. Here a bomb on a bomb is worth twice as much. Bomb it!"),
                    "KKKK",
                    _("Your four Ks beat four 6s, and are worth ×4."),
                ),
                "- -",
                Turn(_("Now go out."), "9"),
            ),
            moral=_("Bombs in a row are ×2, ×4, ×8. Each room caps what a hand can cost."),
        ),
    ),
    shows_stakes=True,
)

WILD = Lesson(
    "wild",
    _("Wild cards"),
    _("A card that can be anything from 3 to 2."),
    (
        Part(
            rules=_EXTRA_CARD,
            hands="45W7 3469 3569",
            bottom="8QQQ",
            prelude="bid1 - -",
            script=(
                Turn(
                    _("The golden card is wild. Use it as the 6 of a straight from 4 to 8."),
                    "45W78",
                    _("Pick 4, 5, 7, 8 and the wild card, which fills the gap."),
                ),
                "- -",
                Turn(_("Now go out."), "QQQ", _("Play all three as a trio.")),
            ),
            moral=_("A wild card is any rank from 3 to 2, but never a joker."),
        ),
        Part(
            rules=_EXTRA_CARD,
            hands="5W 56789K 3344",
            bottom="678J",
            prelude="bid1 - -",
            script=(
                Turn(
                    _("Play 5 to 8 with the wild card. It could be a 4 or a 9: choose the better."),
                    "5678W=9",
                    _("Pick 5, 6, 7, 8 and the wild card, and then say what it stands for."),
                    {"5678W=4": _("Then a straight from 5 to 9 would beat you. Make it the 9.")},
                ),
                "- -",
                Turn(_("Now go out."), "J"),
            ),
            moral=_("When a wild card can be more than one thing, you choose. Higher is safer."),
        ),
        Part(
            rules=_WILD_RANK,
            hands="QQ7Q5 22K 3469",
            bottom="883",
            wild_rank="7",
            prelude="bid1 - - 3 - - 88 22 -",
            script=(
                Turn(
                    _("In other rooms a whole rank is wild: here, the 7s. Make a bomb of your Qs."),
                    "QQQ7=Q",
                    _("Three Qs and the wild 7 are a bomb, and only a bomb beats two 2s."),
                ),
                "- -",
                Turn(_("Now go out."), "5"),
            ),
            moral=_("A bomb with a wild card in it is soft: any bomb without one beats it."),
        ),
    ),
    shows_stakes=True,
)

TWO = Lesson(
    "two",
    _("The game for two"),
    _("No 3s or 4s, and every grab gives a card away."),
    (
        Part(
            rules=_TWO,
            hands="rb222AAAKK789TJQ5 *",
            bottom="69K",
            script=(
                Turn(
                    _("Two play without the 3s and 4s, and nine cards stay hidden. Call."),
                    "call",
                    _("With the rocket and three 2s, you want to be the landlord."),
                ),
                "grab",
                Turn(
                    _("Each grab lets the farmer off one card. Yours are so good: grab it back."),
                    "grab",
                    _("This hand can give two cards away and still win."),
                ),
                "-",
            ),
            moral=_("Two grabs: the stake is ×4, and the farmer wins with two cards left."),
        ),
        Part(
            rules=_TWO,
            hands="58992 QK",
            bottom="66J",
            first=1,
            prelude="call grab grab - 66 - J - Q",
            script=(
                Turn(
                    _("Now you are the farmer, and are let off two cards. Take the lead."),
                    "2",
                    _("If you pass, the landlord plays the last card. Your 2 beats the Q."),
                ),
                "-",
                Turn(
                    _("You hold four cards, and need to play only two. Win now."),
                    "99",
                    _("The landlord would beat a single. Play the 9s, and keep the 5 and the 8."),
                ),
            ),
            moral=_("As the farmer, leave your worst cards: you never have to play them."),
            only_wins=True,
        ),
        Part(
            rules=_TWO,
            hands="6QQ 59K",
            bottom="778",
            prelude="call grab grab - 77 - 8 -",
            script=(
                Turn(
                    _("The farmer holds three cards, but needs only one. Give that one no chance."),
                    "QQ",
                    _("The farmer would win by beating any single. Lead the pair."),
                ),
                "-",
                Turn(_("Now go out."), "6"),
            ),
            moral=_("As the landlord, watch how many cards the farmer still needs, not holds."),
            only_wins=True,
        ),
    ),
    shows_stakes=True,
)
