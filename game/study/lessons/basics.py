"""What anyone needs before a first hand."""

from django.utils.translation import gettext_lazy as _

from game.study.lessons.script import Lesson, Part, Turn

_YOU_ARE_LANDLORD = "bid1 - -"
_LANDLORD_ON_THE_LEFT = "- - bid1"

COMBINATIONS = Lesson(
    "combinations",
    _("The combinations"),
    _("Singles, pairs, trios, straights and aeroplanes."),
    (
        Part(
            hands="788TTT9QQQAAAJJ 3456 3456",
            prelude=_YOU_ARE_LANDLORD,
            script=(
                Turn(
                    _("Whoever runs out of cards first wins. Tap the 7, then press Play."),
                    "7",
                    _("Start with one card alone, a single: pick only the 7."),
                ),
                "- -",
                Turn(
                    _("Nobody beat it, so you lead: you may play anything. Play your pair of 8s."),
                    "88",
                    _("A pair is two of a kind: pick both 8s."),
                ),
                "- -",
                Turn(
                    _("Three of a kind are a trio. Play your three 10s."),
                    "TTT",
                    _("Pick the three 10s, and nothing else."),
                ),
                "- -",
                Turn(
                    _("A trio can carry one odd card. Play your three Qs with the 9."),
                    "QQQ9",
                    _("The 9 is the odd card to be rid of: pick it and the three Qs."),
                ),
                "- -",
                Turn(
                    _("Or it can carry a pair. Finish with three As and two Js."),
                    "AAAJJ",
                    _("A trio with a pair is one play: pick all five cards."),
                ),
            ),
            moral=_("Suits never matter. The more cards you play at once, the sooner you finish."),
        ),
        Part(
            hands="4567899TTJJQQQKKK32 356 467",
            prelude=_YOU_ARE_LANDLORD,
            script=(
                Turn(
                    _("Five or more in a row are a straight. Slide from 4 to 8, and play them."),
                    "45678",
                    _("Pick one each of 4, 5, 6, 7 and 8. The other cards are needed later."),
                ),
                "- -",
                Turn(
                    _("Three or more pairs in a row are a pair chain. Play your 9s, 10s and Js."),
                    "99TTJJ",
                    _("A pair chain needs three pairs in a row: the 9s, the 10s and the Js."),
                ),
                "- -",
                Turn(
                    _("Trios in a row, each with an odd card, are an aeroplane. Play all eight."),
                    "QQQKKK32",
                    _("QQQ and KKK can carry the 3 and the 2 as wings: pick every card."),
                ),
            ),
            moral=_("Straights and chains run from 3 up to A. They never hold a 2 or a joker."),
        ),
    ),
)

BEATING = Lesson(
    "beating",
    _("Beating and passing"),
    _("Answer with the same kind, only higher. Or pass."),
    (
        Part(
            hands="49JJ2 3457 66QQ8A35",
            prelude=f"{_LANDLORD_ON_THE_LEFT} 66",
            script=(
                Turn(
                    _("The landlord has led a pair of 6s. Beat it with a higher pair."),
                    "JJ",
                    _("Only a higher pair answers a pair, and you have two Js."),
                ),
                "- QQ",
                Turn(
                    _("You have no pair above Qs, so pass. You may still play later."),
                    "-",
                    _("No single card beats a pair, however high it is."),
                ),
                "- 8",
                Turn(
                    _("You both passed, so the landlord led again. Beat the 8, only just."),
                    "9",
                    _("The 9 is just enough, and you want to be rid of it."),
                    {"2": _("That would beat it, but so does the 9. Keep the 2 for a high card.")},
                ),
                "- A",
                Turn(
                    _("The order is 3, 4 and so on to K, A, and then 2. Beat the A."),
                    "2",
                    _("In this game a 2 is higher than an A."),
                ),
                "- -",
                Turn(
                    _("Both passed, so you may lead anything. Play your last card to go out!"), "4"
                ),
            ),
            moral=_("The two farmers are a team: when either goes out, both win."),
        ),
        Part(
            hands="789TJr 3456 34567TJQKAb4",
            prelude=f"{_LANDLORD_ON_THE_LEFT} 34567",
            script=(
                Turn(
                    _("A straight is beaten by a higher one of the same length."),
                    "789TJ",
                    _("It has five cards, and so does your straight from 7 to J."),
                ),
                "- TJQKA",
                Turn(
                    _("No straight is higher than one that ends in A. Pass."),
                    "-",
                    _("Even a joker cannot beat a straight."),
                ),
                "- b",
                Turn(
                    _("Above the 2 come the small joker and the big one. Beat it, and go out."),
                    "r",
                    _("Your big joker is the highest single card."),
                ),
            ),
            moral=_("Same kind, same number of cards, and higher. If in doubt, press Hint."),
        ),
    ),
)

BIDDING = Lesson(
    "bidding",
    _("Bidding"),
    _("Who becomes the landlord, and when to try."),
    (
        Part(
            hands="rb222AAKKQQJ34578 * *",
            bottom="6JK",
            script=(
                Turn(
                    _("The highest bidder is the landlord. With both jokers and three 2s, bid 3."),
                    "bid3",
                    _("This hand should win, and a bid of 3 makes you landlord at once."),
                ),
                Turn(
                    _("You get the three bottom cards, and lead. The 6 makes a straight: play it!"),
                    "345678",
                    _("The straight from 3 to 8 rids you of six low cards in one play."),
                ),
            ),
            moral=_(
                "The bid multiplies the stake. A landlord wins from both farmers, or pays both."
            ),
        ),
        Part(
            hands="3345578899TJJQKK4 * *",
            bottom="6AQ",
            first=2,
            prelude="bid1",
            script=(
                Turn(
                    _("Someone has bid 1. You hold no joker, no 2 and no A. What now?"),
                    "-",
                    _("Without high cards you cannot win back the lead. Be a farmer instead."),
                ),
                "-",
            ),
            moral=_("With a weak hand, do not bid. As a farmer you have a partner."),
        ),
        Part(
            hands="r22AAA99TTJJ34567 * *",
            bottom="48K",
            first=1,
            prelude="- bid1",
            script=(
                Turn(
                    _("You speak last. With a joker, two 2s and no odd cards, outbid the 1."),
                    "bid2 bid3",
                    _("Each player speaks only once, and this hand is too good to pass."),
                ),
            ),
            moral=_("Count your jokers, 2s and bombs: with three or more, think of bidding."),
        ),
    ),
    shows_stakes=True,
)

BOMBS = Lesson(
    "bombs",
    _("Bombs and spring"),
    _("The plays that beat anything, and double the stake."),
    (
        Part(
            hands="555 2467 89TJ",
            bottom="359",
            prelude=f"{_YOU_ARE_LANDLORD} 3 2 -",
            script=(
                Turn(
                    _("Four of a kind are a bomb, which beats any ordinary play. Bomb the 2!"),
                    "5555",
                    _("Pick all four 5s: even the lowest bomb beats a 2."),
                ),
                "- -",
                Turn(_("The multiplier at the top has doubled. Now go out."), "9"),
            ),
            moral=_("Each bomb doubles the stake, whoever wins. Bomb when you can then finish."),
        ),
        Part(
            hands="br6KK 3457 AAAA",
            bottom="99T",
            prelude=f"{_LANDLORD_ON_THE_LEFT} 99 KK - AAAA",
            script=(
                Turn(
                    _("The landlord has bombed you. But the two jokers together are the rocket."),
                    "br",
                    _("The landlord has one card left. Stop that with both jokers at once."),
                ),
                "- -",
                Turn(_("That is ×2 again. Now go out."), "6"),
            ),
            moral=_("A higher bomb beats a lower one, and nothing beats the rocket."),
        ),
        Part(
            hands="TJQK2 4578 6699",
            bottom="3A2",
            prelude=_YOU_ARE_LANDLORD,
            script=(
                Turn(
                    _("Go out before either farmer plays a card. Lead what they cannot beat."),
                    "TJQKA 22",
                    _("That breaks up a play that they cannot beat: the straight, or the two 2s."),
                    {"3": _("Anyone can beat a 3. Keep it for last.")},
                ),
                "- -",
                Turn(
                    _("One more that they cannot beat."),
                    "TJQKA 22",
                    _("That breaks up a play that they cannot beat: the straight, or the two 2s."),
                    {"3": _("Anyone can beat a 3. Keep it for last.")},
                ),
                "- -",
                Turn(_("Your last card need not be high."), "3"),
            ),
            moral=_("That is a spring: ×2. The farmers get one if the landlord plays only once."),
        ),
    ),
    shows_stakes=True,
)
