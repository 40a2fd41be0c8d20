"""Audits that judge people against their colleagues, and give each row's best label."""

import csv
import io
import json

import pytest
from typer.testing import CliRunner

from askance import limits
from askance.cli import app
from askance.errors import InvalidInput, TooLarge
from askance.schemas.datasets import ReadOptions
from askance.tables import MEDIA_TYPES, read_table
from support.logs import HEADER, PETS, as_csv, audited, flagged, team, truth_of


def test_a_guesser_is_found_and_people_are_ranked_with_no_truth():
    audit = audited(as_csv(team(300, ann=1, b=0.7, c=0.7, d=0.7, dud=0)))
    assert flagged(audit) == {"dud": "answers_at_random"}
    best, *_, worst = audit.people
    assert (best.annotator, best.rank, best.comparison) == ("ann", 1, "above")
    assert (worst.annotator, worst.rank, worst.comparison) == ("dud", 5, "below")
    assert worst.matches.high < 0.4 < 0.7 < worst.colleagues
    assert audit.reference == "colleagues"


def test_the_rows_to_check_again_hold_the_wrong_labels():
    audit = audited(as_csv(team(400, a=0.6, b=0.6, c=0.6)))
    rows = {row.row_id: row for row in audit.rows}
    wrong = {row.row_id for row in audit.rows if row.label != truth_of(row.row_id)}
    assert len(wrong.intersection(audit.check_again[:100])) > len(wrong) / 2
    chances = [rows[row_id].probability for row_id in audit.check_again]
    assert chances == sorted(chances)
    assert all(r.disputed == (r.agreeing < 3) == bool(r.runner_up) for r in audit.rows)


def test_a_truth_stands_and_tells_who_is_right_on_other_rows():
    def lines(truths):
        for row in map(str, range(60)):
            wrong, truth = truth_of(int(row) + 1), truth_of(row) * (int(row) < truths)
            yield from [
                (row, "a", wrong, truth),
                (row, "b", wrong, ""),
                (row, "c", truth_of(row), ""),
            ]

    outvoted, informed = (audited(as_csv(lines(n), HEADER + ",truth")) for n in (0, 40))
    assert not any(row.label == truth_of(row.row_id) for row in outvoted.rows)
    assert all(row.label == truth_of(row.row_id) for row in informed.rows)
    assert {(r.source, r.probability, r.disputed) for r in informed.rows[:40]} == {
        ("truth", 1, True)
    }


def test_a_truth_that_everyone_contradicts_stands_but_is_doubted():
    lines = [(*line, "") for line in team(a=1, b=1, c=1)] + [("0", "a", "", "owl")]
    audit = audited(as_csv(lines, HEADER + ",truth"))
    first = audit.rows[0]
    assert (first.label, first.runner_up, first.doubt) == ("owl", "cat", "truth_contradicted")
    assert audit.check_again == ["0"]


def test_a_row_that_only_a_flagged_person_answered_is_to_be_checked():
    audit = audited(as_csv([*team(), ("lone", "dud", "cat")]))
    assert audit.rows[-1].doubt == "only_flagged"
    assert "lone" in audit.check_again[:3]


@pytest.mark.parametrize("rows", [30, 300])
def test_a_rubber_stamp_is_caught_and_an_expert_is_not(rows):
    shown = {str(n): truth_of(n + (n % 10 == 0)) for n in range(rows)}
    lines = team(rows, a=0.5, b=0.5, c=0.5, d=0.5, expert=1)
    lines += [(row, "stamp", label) for row, label in shown.items()]
    content = as_csv([(*x, shown[x[0]], truth_of(x[0])) for x in lines], HEADER + ",advice,gold")
    assert flagged(audited(content)) == {"stamp": "follows_suggestions"}


def test_a_log_that_cannot_be_judged_says_why():
    with pytest.raises(InvalidInput, match=r'Nothing can be judged.*"row_id" or "truth"'):
        audited(b"annotator,answer\na,cat\nb,dog")
    with pytest.raises(InvalidInput, match="has no answers"):
        audited(as_csv([("1", "a", "")]))
    unshared = audited(as_csv((str(n), "ab"[n % 2], PETS[n % 4]) for n in range(40)))
    assert "no row is known to have answers from two people" in unshared.notes[0]
    assert {(one.rank, one.comparison) for one in unshared.people} == {(None, "unknown")}
    assert "Leave the tolerance out" in audited(as_csv(team()), tolerance=0.2).notes[0]


@pytest.mark.parametrize("limit", ["AUDIT_ANSWERS", "AUDIT_ANNOTATORS"])
def test_a_log_past_a_limit_is_refused(monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 3)
    with pytest.raises(TooLarge, match="over 3 an"):
        audited(as_csv(team()))


def test_real_spammers_are_found_and_nobody_follows_advice_that_they_never_saw(shared_data):
    music = audited((shared_data / "teams" / "music-answers.csv").read_bytes())
    assert flagged(music).keys() == {"w012", "w036", "w038"}
    cards = audited((shared_data / "people" / "cards-before.csv").read_bytes())
    assert len(flagged(cards)) <= 0.02 * len(cards.items)


def test_the_api_and_the_command_agree_and_write_every_format(client, tmp_path):
    log = tmp_path / "log.csv"
    log.write_bytes(as_csv([("=1+1", "ann", "@cat"), *team()]))
    served = client.audits.run(log)
    printed = CliRunner().invoke(app, ["audit", str(log), "--json"]).output
    assert json.loads(printed) == served.model_dump(mode="json")
    for format in MEDIA_TYPES:
        out = tmp_path / f"labels.{format}"
        shown = CliRunner().invoke(app, ["audit", str(log), "--out", str(out)]).output
        assert "1 of 4 flagged" in shown
        for content in (out.read_bytes(), client.audits.export(log, format)):
            table = read_table(
                io.BytesIO(content), out.name, ReadOptions(label_column="label", id_column="row_id")
            )
            assert table.labels.to_pylist()[1:] == [row.label for row in served.rows[1:]]
    lines = list(csv.DictReader(io.StringIO((tmp_path / "labels.csv").read_text())))
    assert (lines[0]["row_id"], lines[0]["label"]) == ("'=1+1", "'@cat")
    places = {line["row_id"].lstrip("'"): line["check_again"] for line in lines}
    assert [places[row_id] for row_id in served.check_again[:3]] == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("out", "words"),
    [("log.csv", "overwrite the log"), ("a.txt", ".parquet"), ("no/a.csv", "Cannot use")],
)
def test_the_command_refuses_a_wrong_place_to_write(tmp_path, out, words):
    (log := tmp_path / "log.csv").write_bytes(as_csv(team()))
    result = CliRunner().invoke(app, ["audit", str(log), "--out", str(tmp_path / out)])
    assert words in str(result.exception)
    assert log.read_bytes() == as_csv(team())
