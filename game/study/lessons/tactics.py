"""What separates a beginner from a fair player."""

from django.utils.translation import gettext_lazy as _

from game.study.lessons.script import Lesson, Part, Turn

_LANDLORD_ON_THE_LEFT = "- - bid1"
_LANDLORD_ON_THE_RIGHT = "- bid1 -"
_THREE_STRAIGHTS = "bid1 - - 3456789TJQ 456789TJQK 56789TJQKA - -"

PARTNER = Lesson(
    "partner",
    _("Helping your partner"),
    _("Two farmers win together, so know when to stand aside."),
    (
        Part(
            hands="236 A99 4K",
            prelude=f"{_LANDLORD_ON_THE_LEFT} 4 - A -",
            script=(
                Turn(
                    _("The landlord could not beat your partner's A. You hold a 2. What now?"),
                    "-",
                    _("That is your partner's card. Beat it, and you can only lead a low single."),
                ),
                "99",
            ),
            moral=_("Do not beat your partner, unless you can go out yourself."),
            only_wins=True,
        ),
        Part(
            hands="3JJKA 5 4QQ2",
            prelude=f"{_LANDLORD_ON_THE_LEFT} 4 K - -",
            script=(
                Turn(
                    _("You lead. Your partner plays next, and has only one card."),
                    "3",
                    _("Your partner's card may be low. Lead the lowest single that you have."),
                    {"JJ": _("One card cannot answer a pair. Give your partner a single.")},
                ),
                "5",
            ),
            moral=_("When your partner plays next and has one card, lead your lowest."),
            only_wins=True,
        ),
        Part(
            hands="4457AA 6699 33QQ2",
            prelude=f"{_LANDLORD_ON_THE_LEFT} 33 - 66 QQ",
            script=(
                Turn(
                    _("Your partner played a pair, and has two cards left. First win the lead."),
                    "AA",
                    _("If you pass, the landlord may lead the last card and win."),
                ),
                "- -",
                Turn(
                    _("Your partner's two cards may be another pair. What do you lead?"),
                    "44",
                    _("The landlord's last card could beat a single. A low pair risks nothing."),
                ),
                "99",
            ),
            moral=_("Watch what your partner plays, and lead low cards of that kind."),
            only_wins=True,
        ),
    ),
)

BLOCKING = Lesson(
    "blocking",
    _("Blocking the landlord"),
    _("Sitting just before the landlord, you guard the gate."),
    (
        Part(
            hands="3588JJK 3672QQTT 44599A",
            prelude=f"{_LANDLORD_ON_THE_RIGHT} 3 4",
            script=(
                Turn(
                    _("The landlord plays next, and wants to be rid of low cards. Play high."),
                    "K",
                    _("Play your highest single, and keep your pairs whole."),
                    {
                        "5": _("Over a 5, the landlord can play almost any low card."),
                        "-": _("Over your partner's 4, the landlord can play almost any low card."),
                    },
                ),
                "2",
            ),
            moral=_("The landlord had to spend a 2, and still holds the low cards."),
        ),
        Part(
            hands="447A 3Q 5689",
            prelude=f"{_LANDLORD_ON_THE_RIGHT} 3 6",
            script=(
                Turn(
                    _("The landlord has one card left, and plays after you."),
                    "A",
                    _("That card could beat anything low. Play your highest, even over a partner."),
                ),
                "- -",
                Turn(
                    _("Now you lead. What can one card never beat?"),
                    "44",
                    _("The last card could beat that single. It can never beat a pair."),
                ),
                "- -",
                Turn(_("Now go out."), "7"),
            ),
            moral=_("When they have one card left, avoid singles. If you must, start high."),
            only_wins=True,
        ),
        Part(
            hands="335K2 699 447",
            prelude=f"{_LANDLORD_ON_THE_RIGHT} 6 - K - -",
            script=(
                Turn(
                    _("The landlord's last two cards may be a pair. Find a lead that breaks it."),
                    "5",
                    _("Lead your odd low card, and keep the 2 to win the lead back."),
                    {"33": _("If those two cards are a pair, it beats yours and you lose.")},
                ),
                "9 -",
                Turn(
                    _("The landlord split the pair, and has one card. Take the lead back."),
                    "2",
                    _("If you pass, the landlord leads the last card and wins."),
                ),
                "- -",
                Turn(_("Now go out."), "33", _("Play both cards as a pair.")),
            ),
            moral=_("When they have two cards left, beware of leading a pair."),
            only_wins=True,
        ),
    ),
)

COUNTING = Lesson(
    "counting",
    _("Counting the high cards"),
    _("Know which of your cards can no longer be beaten."),
    (
        Part(
            hands="3456789TJQKK2789T 456789TJQK225b6AQ 56789TJQKA332r34A",
            bottom="JA4",
            prelude=f"{_THREE_STRAIGHTS} 33 KK 22 - - 5 2 - b r - - 3 - 6 - - A - 2 - - 789TJ - -",
            script=(
                Turn(
                    _("The row of small numbers counts the cards still out. Is any above your A?"),
                    "A",
                    _("The counter shows no 2 and no joker, so your A is sure to keep the lead."),
                ),
                "- -",
                Turn(_("An equal card cannot beat it. Go out."), "4"),
            ),
            moral=_("Once the jokers and 2s are gone, an A is the highest card."),
            only_wins=True,
        ),
        Part(
            hands="3456789TJQ789TJ2r 456789TJQK225b64A 56789TJQKA3334AQ2",
            bottom="KKA",
            prelude=f"{_THREE_STRAIGHTS} 3334 - - Q - A - - 22 - - 4 A 2 b - r - - 789TJ - -",
            script=(
                Turn(
                    _("Look at the counter again. Which is safe to lead: the A, or the two Ks?"),
                    "KK",
                    _("One 2 is still out, and beats any single of yours. Nobody has a pair left."),
                ),
                "- -",
                Turn(_("Now go out."), "A"),
            ),
            moral=_("With two plays left, first lead the one that cannot be beaten."),
            only_wins=True,
        ),
    ),
    shows_counter=True,
)
