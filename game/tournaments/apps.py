from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "game.tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from accounts import defaults, hooks
        from game.audit import checks
        from game.tables.runtime.upkeep import CHORES, Chore
        from game.tournaments import audit, default_events
        from game.tournaments.lifecycle import advancing, closing, entries, money
        from game.tournaments.views import pages
        from game.views import profile

        defaults.ship(self, "events", default_events.install)
        hooks.refundable_coins.append(money.refundable_coins)
        hooks.statement_links.append(money.statement_links)
        hooks.closing_vetoes.append(entries.closing_veto)
        hooks.scrubbers.append(closing.forget)
        checks.append(audit.findings)
        profile.sections.append(pages.profile_section)
        CHORES.extend([Chore(advancing.advance_all, 500), Chore(advancing.open_missing, 10_000)])
