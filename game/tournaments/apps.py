from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class TournamentsConfig(AppConfig):
    name = "game.tournaments"
    verbose_name = _("Tournaments")

    def ready(self) -> None:
        from accounts import defaults, hooks
        from game import audit, profile
        from game.tables.chores import CHORES, Chore
        from game.tournaments import (
            checks,
            closing,
            default_events,
            entries,
            money,
            progress,
            views,
        )

        defaults.ship(self, "events", default_events.install)
        hooks.refundable_coins.append(money.refundable_coins)
        hooks.statement_links.append(money.statement_links)
        hooks.closing_vetoes.append(entries.closing_veto)
        hooks.scrubbers.append(closing.forget)
        audit.checks.append(checks.findings)
        profile.sections.append(views.profile_section)
        CHORES.extend([Chore(progress.advance_all, 500), Chore(progress.open_missing, 10_000)])
