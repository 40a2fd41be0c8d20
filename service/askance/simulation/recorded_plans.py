"""What a study with recorded answers is refused for, and what its report must say."""

from collections.abc import Collection, Sequence

from askance.errors import InvalidInput, listed
from askance.schemas.recordings import RECORDED
from askance.schemas.studies import Arm, Member, StudySettings
from askance.simulation.arms import whom
from askance.simulation.recording import Recording


def recording_notes(
    study: StudySettings, arms: Sequence[Arm], classes: Collection[str], rows: int
) -> list[str]:
    """Check the recorded answers against the oracles and classes, and describe their use."""
    seats = [member for arm in arms for member in arm.members if member.name == RECORDED]
    if not study.recorded_answers:
        if seats:
            raise InvalidInput(
                "The recorded oracle needs answers to replay. Give `recorded_answers` "
                "(--answers FILE), with the columns row_id, annotator and answer."
            )
        return []
    if not seats:
        raise InvalidInput(
            "No oracle replays the recorded answers. Name `recorded` among the oracles, or lay a "
            "bias over them: {name: recorded, bias: herding} (--bias herding)."
        )
    recording = Recording(study.recorded_answers)
    recording.check_classes(classes)
    whose = (
        f"The answers of {study.recorded_model} are model-labelled, and no person's:"
        if study.recorded_model
        else 'Oracles named "recorded" replay real people:'
    )
    by = "" if study.recorded_model else f" by {len(recording.people):,} of them"
    notes = [
        f"{whose} {recording.size:,} answers{by}, on {len(recording.rows):,} of {rows:,} rows. "
        "A bias laid over them, and every other oracle, is simulated."
    ]
    if repeats := len(study.recorded_answers) - recording.size:
        notes.append(f"Answers replaced by the same person's later one for the row: {repeats:,}.")
    if unanswered := rows - len(recording.rows):
        gap = "The model gave no class for" if study.recorded_model else "Nobody answered"
        notes.append(
            f"{gap} {unanswered:,} of the rows, so every oracle skips them, the ideal "
            "one too. They can still be initial or held-out rows, and are scored."
        )
    limited = {(repr(seat.people), repr(seat.except_people)): seat for seat in seats}
    for seat in limited.values():
        if (own := count_rows(seat, recording)) < len(recording.rows):
            notes.append(
                f"A seat that plays {whom(seat)} has answers for {own:,} of the rows, and skips "
                "the others. If it runs out of rows, it stops early."
            )
    return notes


def count_rows(seat: Member, recording: Recording) -> int:
    """How many rows a seat can answer. It must name real people, and leave one."""
    named = [*(seat.people or ()), *(seat.except_people or ())]
    if unknown := [f'"{name}"' for name in named if name not in recording.people]:
        raise InvalidInput(
            f"The recorded answers have none by {listed(unknown)}. "
            f"Their annotators are: {listed(sorted(recording.people))}."
        )
    if not (people := recording.people_of(seat)):
        raise InvalidInput("`except_people` leaves a seat nobody to play. Name fewer people.")
    return len(recording.rows_of(people))
