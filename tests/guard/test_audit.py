"""Audits with a fixed tolerance."""

import io
import json
from collections import Counter
from random import Random

import pytest
from typer.testing import CliRunner

from askance.cli import app
from askance.errors import InvalidInput
from askance.quality.audits import audit_file
from askance.schemas.audits import AuditOptions
from support.annotators import contrarian, guesser, honest, pessimist, swayed

CLASSES = ["low", "mild", "high", "grave"]
HEADER = "annotator,order,suggestion,answer,truth"


def lines(name, annotator, count=120, onset=0, accuracy=0.6):
    random = Random(name)
    for order in range(count):
        truth = random.randrange(4)
        suggestion = honest(1 - accuracy)(truth, None, 4, random)
        label = annotator(truth, suggestion, 4, random) if order >= onset else truth
        yield f"{name},{order},{CLASSES[suggestion]},{CLASSES[label]},{CLASSES[truth]}"


def run(rows, classes=(), header=HEADER):
    file = io.BytesIO("\n".join([header, *rows]).encode())
    return audit_file(file, "log.csv", AuditOptions(tolerance=0.2, classes=classes)).items


@pytest.mark.parametrize(
    ("annotator", "diagnosis"),
    [
        (swayed(1), "follows_suggestions"),
        (swayed(0.6), "follows_suggestions"),
        (guesser, "answers_at_random"),
        (contrarian, "rejects_suggestions"),
        (pessimist, "leans_severe"),
        (honest(0.45), "inaccurate"),
        (honest(0.05), None),
    ],
)
def test_each_habit_gets_its_own_diagnosis(annotator, diagnosis):
    reports = run([line for n in range(10) for line in lines(f"a{n}", annotator)], CLASSES)
    assert sum(report.diagnosis == diagnosis for report in reports) >= 9


def test_severity_is_not_claimed_without_an_order():
    rows = [line.replace("low", "a").replace("mild", "b") for line in lines("a", pessimist)]
    (report,) = run(row.replace("high", "c").replace("grave", "d") for row in rows)
    assert report.diagnosis == "inaccurate"


def test_a_follower_of_a_good_model_is_caught_though_mostly_right():
    (report,) = run(lines("a", swayed(1), accuracy=0.9))
    assert report.check_accuracy.value > 0.85
    assert (report.diagnosis, report.follows_wrong.value) == ("follows_suggestions", 1)


def test_the_onset_is_found_and_the_order_column_decides():
    rows = list(lines("a", guesser, onset=70))
    Random(0).shuffle(rows)
    (report,) = run(rows)
    assert abs(report.onset - 70) <= 5
    assert 70 < report.flagged_at < 90
    assert next(p.answers for p in report.evidence if p.evidence >= 1) == report.flagged_at


def test_no_truth_is_too_little_evidence_and_time_outs_are_not_answers():
    (report,) = run(["a,1,low,low,", "a,2,low,,low", "a,3,,mild,"])
    assert (report.verdict, report.answers, report.checks) == ("too_little_evidence", 2, 0)


def test_a_repeated_row_is_evidence_once():
    (report,) = run([f"a,{n},low,low,mild,r1" for n in range(30)], header=HEADER + ",row_id")
    assert (report.checks, report.verdict) == (1, "too_little_evidence")


@pytest.mark.parametrize("gap", ["", "NA", "nan"])
def test_a_truth_column_with_gaps_is_read_as_exports_write_it(gap):
    (report,) = run(f"a,{n},1,{n % 3},{f'{n % 3}.0' if n % 2 else gap}" for n in range(40))
    assert (report.checks, report.check_accuracy.value) == (20, 1)


def test_na_is_a_class_when_someone_answers_it():
    (report,) = run(["a,1,,NA,NA", "a,2,,EU,NA"])
    assert (report.checks, report.check_accuracy.value) == (2, 0.5)


@pytest.mark.parametrize(
    ("rows", "classes", "words"),
    [
        (["a,soon,x,x,x"], (), "soon"),
        (["a,1,x,x,x", ",2,x,x,x"], (), "Row 2"),
        (["a,1,,x,1", "a,2,,y,2"], (), "share no class"),
        (["a,1,x,x,z"], ("x", "y"), "not listed: z"),
    ],
)
def test_an_unusable_log_is_refused_with_its_cause(rows, classes, words):
    with pytest.raises(InvalidInput, match=words):
        run(rows, classes)


def test_real_people_working_unaided_are_flagged_only_past_the_tolerance(shared_data):
    with (shared_data / "people" / "unaided-images.csv").open("rb") as file:
        reports = audit_file(file, "log.csv", AuditOptions(tolerance=0.2)).items
    assert all((r.verdict == "flagged") == (r.check_accuracy.value < 0.8) for r in reports)
    assert Counter(r.diagnosis for r in reports).keys() == {None, "inaccurate"}


def test_the_api_and_the_command_give_the_same_verdicts(client, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("\n".join([HEADER, *lines("[b]", pessimist), *lines("b", honest(0.05))]))
    served = client.guard.audit(log, classes=CLASSES, tolerance=0.15)
    command = ["audit", str(log), "--classes", ",".join(CLASSES), "--tolerance", "0.15"]
    printed = json.loads(CliRunner().invoke(app, [*command, "--json"]).output)
    assert printed["items"] == [report.model_dump(mode="json") for report in served]
    assert [report.diagnosis for report in served] == ["leans_severe", None]
    shown = CliRunner().invoke(app, command).output
    assert "[b]" in shown
    assert "1 of 2 flagged" in shown
