from typing import Any

from django import template

from puzzles.models import Report

register = template.Library()

REPORTS_SHOWN = 50


@register.inclusion_tag("admin/puzzles/_reports.html")
def open_reports() -> dict[str, Any]:
    reports = Report.objects.filter(is_open=True).select_related("puzzle").defer("puzzle__recipe")
    return {
        "reports": reports.order_by("pk")[:REPORTS_SHOWN],
        "more": max(0, reports.count() - REPORTS_SHOWN),
    }
