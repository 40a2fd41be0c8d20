"""Logs as other tools export them, and as people type them."""

import json

import pytest

from askance.errors import InvalidInput
from support.logs import HEADER, as_csv, audited, flagged, team

CLEAN = audited(as_csv(team()))


@pytest.mark.parametrize(
    "header",
    [
        "task,worker,label",
        "Item ID,Rater,Rating",
        "HITId,WorkerId,Answer.pet",
        "_unit_id,_worker_id,judgment",
        "ASSIGNMENT:task_id,ASSIGNMENT:worker_id,OUTPUT:result",
    ],
)
def test_usual_column_names_are_found(header):
    audit = audited(as_csv(team(), header))
    assert (audit.items, audit.rows) == (CLEAN.items, CLEAN.rows)
    assert set(audit.columns.values()) == set(header.split(","))


def test_row_ids_are_kept_as_typed_and_told_from_kinds_of_task_and_line_numbers():
    lines = [("pets", str(n), f"{int(row):04}", *rest) for n, (row, *rest) in enumerate(team())]
    audit = audited(as_csv(lines, "task,id,image,worker,label"))
    assert [row.row_id for row in audit.rows[:2]] == ["0000", "0001"]


def test_ids_with_a_point_are_joined_and_gaps_are_no_row():
    lines = [(row + ".0" * (who == "bob"), who, said) for row, who, said in team()]
    audit = audited(as_csv([*lines, ("NA", "ann", "cat"), ("NA", "ann", "dog")]))
    assert [(row.row_id, row.answers) for row in audit.rows] == [(str(n), 4) for n in range(120)]


def test_an_unknown_or_ambiguous_column_can_be_named():
    content = as_csv([(*line, "x") for line in team()], "row,who,Answer.pet,Answer.note")
    with pytest.raises(InvalidInput, match="Name one in answer_column"):
        audited(content)
    assert audited(content, answer_column="answer.pet").rows == CLEAN.rows


def test_times_that_cannot_be_read_leave_the_files_order():
    audit = audited(as_csv([(*line, "3/4/25") for line in team()], HEADER + ",timestamp"))
    assert audit.items == CLEAN.items
    assert "file's order" in audit.notes[0]


def test_one_stray_spelling_does_not_stop_others_from_joining():
    lines = [(str(n), "a", ["1", "cat"][n % 2], ["1.0", "cat"][n % 2]) for n in range(20)]
    audit = audited(as_csv([*lines, ("20", "a", "Cat", "cat")], HEADER + ",truth"))
    assert audit.items[0].check_accuracy.value == 1
    assert {row.label for row in audit.rows} == {"1", "cat"}


def test_each_persons_own_way_of_typing_is_joined():
    ways = {"ann": str.title, "bob": str.upper}
    audit = audited(as_csv((row, who, ways.get(who, str)(said)) for row, who, said in team()))
    assert audit.people == CLEAN.people


def test_spellings_stay_apart_if_listed_or_if_people_agree_on_them():
    genes = {"cat": "AA", "dog": "Aa", "fox": "aa", "owl": "B"}
    lines = [(row, who, genes[said]) for row, who, said in team(a=0.9, b=0.9)]
    assert {row.label for row in audited(as_csv(lines)).rows} == set(genes.values())
    few = as_csv([("1", "a", "AA"), ("2", "a", "Aa")])
    assert [row.label for row in audited(few).rows] == ["AA", "AA"]
    assert [row.label for row in audited(few, classes=["Aa", "AA"]).rows] == ["AA", "Aa"]


def result(label, question="pet"):
    return [{"from_name": question, "type": "choices", "value": {"choices": [label]}}]


def annotation(who, label, day=2, **more):
    made = f"2025-03-0{day}T09:00:00.000000Z"
    return {"completed_by": who, "result": result(label), "created_at": made, **more}


def export(*tasks):
    whole = [{"id": n, "data": {"id": "x", "text": "t"}, **task} for n, task in enumerate(tasks)]
    return json.dumps(whole).encode()


def test_a_label_studio_export_is_the_same_log():
    tasks = [{"annotations": [annotation(9, "owl", was_cancelled=True)]} for _ in range(120)]
    for row, who, said in team():
        tasks[int(row)]["annotations"].append(annotation({"id": 1, "email": who}, said))
    audit = audited(export(*tasks, {"annotations": []}))
    assert (audit.items, audit.rows) == (CLEAN.items, CLEAN.rows)


def test_ground_truths_are_truths_and_earlier_predictions_are_suggestions():
    def prediction(label, day):
        return {"id": day, "result": result(label), "created_at": f"2025-03-0{day}T00:00:00Z"}

    both = [prediction("dog", 1), prediction("cat", 3)]
    gold = annotation(5, "cat", ground_truth=True)
    audit = audited(
        export(
            {"annotations": [annotation(7, "dog"), gold], "predictions": both},
            {"annotations": [annotation(7, "dog", 4, parent_prediction=1)], "predictions": both},
            {"annotations": [annotation(7, "dog", prediction=both[0])], "predictions": [1]},
        )
    )
    (report,) = audit.items
    assert (report.annotator, report.agreement.count, report.agreement.value) == ("7", 3, 1)
    assert (audit.rows[0].label, audit.rows[0].source) == ("cat", "truth")


def test_a_broken_prediction_is_refused():
    task = {"annotations": [annotation(1, "cat")], "predictions": [{"result": ["cat"]}]}
    with pytest.raises(InvalidInput, match="not as Label Studio writes"):
        audited(export(task))


def test_one_of_several_questions_must_be_named():
    content = export(
        {"annotations": [annotation(1, "", result=result("cat") + result("S", "size"))]}
    )
    with pytest.raises(InvalidInput, match=r'"pet", "size".*answer_column'):
        audited(content)
    assert audited(content, answer_column="size").rows[0].label == "S"
    with pytest.raises(InvalidInput, match="Boxes, spans"):
        audited(export({"annotations": [annotation(1, "", result=[{"type": "labels"}])]}))


@pytest.mark.parametrize("written", ["{}", '"[{{""taxonomy"": [[""{}""]]}}]"'])
def test_label_studios_csv_is_read_by_the_column_that_varies_within_a_task(written):
    header = "annotation_id,annotator,created_at,id,label,lead_time,pet,updated_at"
    made = "2025-03-02T09:00:00Z"
    lines = [
        (str(n), who, made, row, "from the data", "1.5", written.format(said), made)
        for n, (row, who, said) in enumerate(team())
    ]
    audit = audited(as_csv([*lines, ("", "", "", "999", "not yet done", "", "", "")], header))
    assert (audit.rows, flagged(audit)) == (CLEAN.rows, flagged(CLEAN))
