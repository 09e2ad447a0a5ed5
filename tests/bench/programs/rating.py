"""Rates our own bot through `ddz connect`: uv run python -m tests.bench.programs.rating"""

import argparse
import os
import tempfile
from statistics import fmean

import django

from tests.support import head_start
from tests.support.site import Site

SETTLED_AFTER = 100  # hands; a rating starts at 1500, whatever the bot


def measure(site, options):
    from game.arena.match import estimate
    from game.ranked import rating
    from game.ranked.models import RatingChange
    from tests.game.programs.support import connected, make_program, set_programs

    set_programs(rated_gap_s=0)
    arguments = (options.bot, f"--rated={options.hands}", f"--rules={options.rules}")
    with connected(site.url, make_program().token, *arguments) as command:
        output = command.communicate()[0]
    assert command.returncode == 0, output
    changes = list(RatingChange.objects.select_related("hand__hand").order_by("hand"))
    # What each hand says of the bot's strength, which unlike the rating owes nothing to the start.
    shown = []
    for change in changes:
        end = change.hand.hand.states()[-1]
        showing = rating.showings(end, change.hand.pars, change.hand.ratings, ())[change.seat]
        shown.append(change.before + rating.PER_POINT * showing.surplus)
    print(f"{options.bot}, {len(changes)} hands by the rule set {options.rules}")
    print(f"last rating          {changes[-1].after}")
    print(f"mean rating          {fmean(change.after for change in changes):.0f}")
    if settled := changes[SETTLED_AFTER:]:
        print(f"  after {SETTLED_AFTER} hands    {fmean(change.after for change in settled):.0f}")
    print("strength shown       {:.0f} ± {:.0f} (95%)".format(*estimate(shown)))
    print(f"errors               {site.log.count('Traceback')}")


def main():
    parser = argparse.ArgumentParser(prog="tests.bench.programs.rating", description=__doc__)
    parser.add_argument("--hands", type=int, default=1000)
    parser.add_argument("--bot", default="master")
    parser.add_argument("--rules", choices=["standard", "loose"], default="standard")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="ddz-bench-") as folder:
        site = Site(head_start.give(folder)).start()
        try:
            os.environ.update(site.environment)
            django.setup()
            measure(site, options)
        finally:
            site.stop()


if __name__ == "__main__":
    main()
