"""Each mode supplies its own auction, multiplier and limits on payment."""

from game.engine.rules import Mode, Rules
from game.engine.variants.base import Variant
from game.engine.variants.classic import Classic
from game.engine.variants.happy import Happy
from game.engine.variants.tournament import Tournament
from game.engine.variants.two import Two

_VARIANTS: dict[Mode, Variant] = {
    Mode.CLASSIC: Classic(),
    Mode.HAPPY: Happy(),
    Mode.TOURNAMENT: Tournament(),
    Mode.TWO: Two(),
}


def variant_of(rules: Rules) -> Variant:
    return _VARIANTS[rules.mode]
