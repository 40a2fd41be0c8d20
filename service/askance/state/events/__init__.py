"""The events of a session. They are the stored format: add fields only with a default.

A row is its position in the dataset, a class is its code, and a query is its number in the
session. Whatever was drawn or decided is written down, so a replay never decides again.
"""

from askance.state.events.base import Decision, Event
from askance.state.events.goal import (
    AuditClosed,
    AuditOpened,
    Certified,
    Drawn,
    Estimated,
    Obstructed,
    ReserveCut,
    Withdrawn,
)
from askance.state.events.guard import (
    Audited,
    Diagnosed,
    Doubted,
    Flagged,
    Repaired,
    RepairUndone,
    StandingSet,
)
from askance.state.events.labels import LabelsImported, Predicted, Suggested, Weighed
from askance.state.events.queries import (
    Answered,
    BlindOrdered,
    Disagreed,
    Expired,
    Issued,
    QueueCleared,
    Queued,
    Renewed,
    Revised,
    Sampled,
    Skipped,
    Undone,
)
from askance.state.events.session import (
    Changed,
    Embedded,
    Finished,
    Fit,
    Reserved,
    RowsAdded,
    Started,
)

__all__ = [
    "Answered",
    "AuditClosed",
    "AuditOpened",
    "Audited",
    "BlindOrdered",
    "Certified",
    "Changed",
    "Decision",
    "Diagnosed",
    "Disagreed",
    "Doubted",
    "Drawn",
    "Embedded",
    "Estimated",
    "Event",
    "Expired",
    "Finished",
    "Fit",
    "Flagged",
    "Issued",
    "LabelsImported",
    "Obstructed",
    "Predicted",
    "QueueCleared",
    "Queued",
    "Renewed",
    "RepairUndone",
    "Repaired",
    "ReserveCut",
    "Reserved",
    "Revised",
    "RowsAdded",
    "Sampled",
    "Skipped",
    "StandingSet",
    "Started",
    "Suggested",
    "Undone",
    "Weighed",
    "Withdrawn",
]
