"""Synthetic logs of answers, for audits."""

import io
from random import Random

from askance.quality.audits import audit_file
from askance.schemas.audits import AuditOptions

PETS = ["cat", "dog", "fox", "owl"]
HEADER = "row_id,annotator,answer"


def truth_of(row_id):
    return PETS[int(row_id) % 4]


def team(rows=120, **skills):
    """Lines of (row, person, answer). Someone knows a row with their skill, or else guesses."""
    random = Random(0)
    return [
        (str(row), name, truth_of(row) if random.random() < skill else random.choice(PETS))
        for row in range(rows)
        for name, skill in (skills or {"ann": 0.95, "bob": 0.8, "cy": 0.8, "dud": 0}).items()
    ]


def as_csv(lines, header=HEADER):
    return "\n".join([header, *(",".join(line) for line in lines)]).encode()


def audited(content, **options):
    return audit_file(io.BytesIO(content), "log", AuditOptions(**options))


def flagged(audit):
    return {report.annotator: report.diagnosis for report in audit.items if report.diagnosis}
