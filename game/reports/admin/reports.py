"""The queue of reports. A report's page has the evidence, and each measure ready to send."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import moderation
from accounts.admin.base import ReadOnlyAdmin, operator_of, render_page, require
from accounts.admin.measures import MEASURES, Measure, may_take, standing_of
from accounts.models import Player
from accounts.refusals import Refusal
from game.reports import handling
from game.reports.models import Report, ReportedLine
from game.tables.play import renaming, talk
from game.tables.runtime.process import tables
from game.tables.state.snapshot import Line

Kind, Status = Report.Kind, Report.Status

RECENT_ROWS = 10
MEASURES_FOR: dict[str, tuple[str, ...]] = {  # the likeliest first
    Kind.ABUSE: ("mute", "ban"),
    Kind.NAME: ("rename", "ban"),
    Kind.COLLUSION: ("off-the-boards", "ban"),
}


class QueueFilter(admin.SimpleListFilter):
    """Shows the reports that wait, unless another state is asked for."""

    title = _("status")
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [*Status.choices, ("all", _("All"))]

    def value(self) -> str:
        return super().value() or Status.WAITING

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]  # without Django's own “All”

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset if self.value() == "all" else queryset.filter(status=self.value())


@admin.register(Report)
class ReportAdmin(ReadOnlyAdmin[Report]):
    list_display = ["created_at", "kind", "accused", "reporters", "reporter", "note", "status"]
    list_display_links = ["created_at", "kind"]
    list_filter = [QueueFilter, "kind"]
    list_select_related = ["accused", "reporter"]
    search_fields = ["accused__nickname", "reporter__nickname"]
    actions = ["uphold", "dismiss"]  # type: ignore[assignment]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        about_them = Report.objects.filter(accused=OuterRef("accused")).values("accused")
        reporters = about_them.annotate(count=Count("reporter", distinct=True)).values("count")
        return handling.seen_by(operator_of(request)).annotate(reporters=Subquery(reporters))

    def get_ordering(self, request: HttpRequest) -> list[str]:
        is_queue = request.GET.get(QueueFilter.parameter_name, Status.WAITING) == Status.WAITING
        return ["id" if is_queue else "-id"]

    @admin.display(description=_("people who have reported this player"), ordering="reporters")
    def reporters(self, report: Any) -> int:
        return int(report.reporters)

    def has_handle_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("reports.handle_report")

    @admin.action(description=_("Uphold, with no further measure"), permissions=["handle"])
    def uphold(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._close_each(request, reports, Status.UPHELD)

    @admin.action(description=_("Dismiss"), permissions=["handle"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self._close_each(request, reports, Status.DISMISSED)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        require(self, request)
        if (report := self.get_object(request, object_id)) is None:
            raise Http404
        forms = self._measures(request, report)
        if request.method == "POST":
            require(self, request, "reports.handle_report")
            try:
                if self._handle(request, report, forms):
                    return redirect("admin:reports_report_changelist")
            except Refusal as refusal:
                self.message_user(request, str(refusal), "error")
                report.refresh_from_db()
        context = _evidence(report, operator_of(request)) | {
            "title": f"{report.get_kind_display()} · {report.accused}",
            "report": report,
            "forms": forms,
            "may_handle": self.has_handle_permission(request) and not report.closed_at,
        }
        return render_page(self, request, "admin/reports/report.html", **context)

    def _measures(self, request: HttpRequest, report: Report) -> dict[str, Measure]:
        forms, accused = {}, report.accused
        for slug in MEASURES_FOR[report.kind]:
            measure, is_sent = MEASURES[slug], request.POST.get("do") == slug
            if may_take(measure, operator_of(request), accused) and (
                is_sent or measure.applies_to(accused, timezone.now())
            ):
                form = measure(accused, request.POST if is_sent else None)
                form.fields.pop("may_shorten", None)  # only the player's own page may
                form.auto_id = f"{slug}-%s"
                form.initial = {
                    "reason": report.get_kind_display(),
                    "nickname": gettext("Player %(number)s") % {"number": report.accused_id},
                }
                forms[slug] = form
        return forms

    def _handle(self, request: HttpRequest, report: Report, forms: dict[str, Measure]) -> bool:
        """Do what the operator chose. Returns False if its form has a fault; may raise Refusal."""
        operator, deed, now = operator_of(request), request.POST.get("do", ""), timezone.now()
        if deed in (Status.UPHELD, Status.DISMISSED):
            handling.close(report, Status(deed), operator, now)
        elif not report.accused.is_active:  # since the page was opened
            raise Refusal(gettext("That account has been deleted."))
        elif deed not in forms:
            raise PermissionDenied
        elif (form := forms[deed]).is_valid():
            self.message_user(request, _uphold_with(form, report, operator, now))
            if deed == "rename":
                renaming.update_on_tables(tables, report.accused_id)
        else:
            return False
        self.message_user(request, _("%(report)s is closed.") % {"report": report})
        return True

    def _close_each(
        self, request: HttpRequest, reports: QuerySet[Report], status: Report.Status
    ) -> None:
        closed = 0
        for report in reports:
            with suppress(Refusal):
                handling.close(report, status, operator_of(request), timezone.now())
                closed += 1
        self.message_user(request, _("Reports closed: %(count)d.") % {"count": closed})


@transaction.atomic
def _uphold_with(form: Measure, report: Report, operator: Player, now: datetime) -> str:
    """Take the measure, unless a longer one stands, and close the report. Returns what to say."""
    reason = form.cleaned_data["reason"]
    try:
        form.carry_out(moderation.Order(report.accused_id, operator, reason, now))
    except moderation.WouldShorten:
        news = gettext("%(measure)s: a longer one stands, and stays as it is.")
    else:
        news = gettext("Done: %(measure)s.")
    news %= {"measure": form.title}
    handling.close(report, Status.UPHELD, operator, now, f"{news} {reason}")
    return news


def _evidence(report: Report, operator: Player) -> dict[str, Any]:
    accused, lines = report.accused, report.lines.select_related("speaker").order_by("number")
    others = handling.seen_by(operator).filter(accused=accused).exclude(pk=report.pk)
    made = report.reporter.reports_made
    context: dict[str, Any] = {
        "standing": standing_of(accused),
        "lines": [(line, _words_of(line)) for line in lines],
        "seats": report.hand and report.hand.seats.select_related("player").order_by("seat"),
        "others": others.select_related("reporter").order_by("-pk")[:RECENT_ROWS],
        "made": made.count(),
        "made_in_vain": made.filter(status=Status.DISMISSED).count(),
    }
    if operator.has_perm("accounts.view_moderationentry"):
        entries = accused.moderation_entries.select_related("operator").order_by("-pk")
        context["entries"] = entries[:RECENT_ROWS]
    return context


def _words_of(line: ReportedLine) -> str:
    return talk.words_of(Line(0, 0, 0, 0, "", line.phrase, line.text, line.at_seat))
