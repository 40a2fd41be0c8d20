"""A session's report: one HTML file. It holds no row's id or cells, no note and no key."""

from askance.sessions.report.page import report_html

__all__ = ["report_html"]
