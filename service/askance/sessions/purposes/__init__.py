"""Why a row is asked. A new kind of query is one file here, and one entry below."""

from askance.sessions.purposes.agreement import Agreement
from askance.sessions.purposes.audit import Audit
from askance.sessions.purposes.base import Purpose, Turn
from askance.sessions.purposes.blind import Blind
from askance.sessions.purposes.check import Check
from askance.sessions.purposes.chosen import Chosen
from askance.sessions.purposes.learn import Learn
from askance.sessions.purposes.likely_miss import LikelyMiss
from askance.sessions.purposes.review import Review
from askance.sessions.purposes.sample import Sample
from askance.sessions.purposes.second_look import SecondLook
from askance.sessions.purposes.unaided import Unaided

PURPOSES: dict[str, Purpose] = {
    purpose.name: purpose
    for purpose in (
        Check(),
        Chosen(),
        Audit(),
        Blind(),
        SecondLook(),
        Agreement(),
        Sample(),
        Review(),
        LikelyMiss(),
        Unaided(),
        Learn(),
    )
}
"""The first that is due, and has a row, gets the next query. If none is, the first with a row."""

__all__ = ["PURPOSES", "Purpose", "Turn"]
