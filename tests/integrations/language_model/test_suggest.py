"""From a session's rows to its suggestions, and to a study's oracle."""

import csv
import io
from dataclasses import replace

import pytest

from askance.errors import Conflict, InvalidInput
from askance.integrations.language_model import EndpointFailed, model_answers, suggest
from askance.simulation import run_study
from askance.simulation.page import report_html
from support.chat import completion, error, last_word


def suggested(client, session):
    lines = csv.DictReader(io.StringIO(client.labels.export(session).decode("utf-8-sig")))
    return [(line["suggestion"], line["suggestion_confidence"]) for line in lines]


def test_the_session_gets_classes_and_gaps_and_like_rows_cost_one_call(
    client, start, chat, endpoint
):
    odd = {
        "cut": lambda call: completion(call, "cat", "length"),
        "rude": lambda call: completion(call, None, refusal="I cannot help with that."),
        "long": lambda call: error(400, "Too long", code="context_length_exceeded"),
    }
    chat.reply = lambda call: odd.get(call.row["text"], last_word)(call)
    texts = ["a cat", "a Dog", "a cat", "a bird", "", *odd]
    session = start(texts, instructions="Name the pet.", definitions={"cat": "It purrs."})
    tally = suggest(client, session, endpoint)
    assert (
        suggested(client, session) == [(c, "0.9") for c in ("cat", "dog", "cat")] + [("", "")] * 5
    )
    assert tally.gaps == {"no class": 2, "empty": 1, "cut short": 1, "refused": 1}
    assert (tally.suggested, tally.left, tally.calls, len(chat.calls)) == (3, 0, 6, 6)
    assert client.results.suggestions(session).name == "stand-in"
    (system,) = {call.body["messages"][0]["content"] for call in chat.calls}
    assert "Name the pet." in system and "- cat: It purrs.\n- dog\n" in system

    chat.calls.clear()
    suggest(client, session, endpoint)
    suggest(client, session, replace(endpoint, max_tokens=2000))
    assert [call.row["text"] for call in chat.calls] == ["long", "cut", "long"]


def test_a_capped_run_is_taken_up_but_not_for_another_prompt_or_model(
    client, start, chat, endpoint
):
    session = start()
    first = suggest(client, session, endpoint, max_calls=5)
    assert (first.calls, first.left, client.results.suggestions(session).suggested) == (5, 7, 5)
    assert [suggest(client, session, endpoint).calls for _ in range(2)] == [7, 0]
    assert len({call.row["text"] for call in chat.calls}) == len(chat.calls) == 12
    assert suggest(client, session, replace(endpoint, parameters={"seed": 1})).calls == 12
    client.sessions.change(session, definitions={"dog": "It barks."})
    assert suggest(client, session, endpoint).calls == 12
    other = replace(endpoint, model="other")
    with pytest.raises(Conflict, match="12 suggestions from stand-in"):
        suggest(client, session, other)
    assert suggest(client, session, other, replace=True, max_calls=3).calls == 3
    report = client.results.suggestions(session)
    assert (report.name, report.suggested) == ("other", 3)


def test_a_row_that_breaks_the_endpoint_holds_up_no_other(client, start, chat, endpoint):
    def reply(call):
        return error(500, "Broken") if call.row == chat.calls[0].row else last_word(call)

    chat.reply, session = reply, start()
    for expected in (0, 11):
        with pytest.raises(EndpointFailed, match="8 tries failed"):
            suggest(client, session, endpoint)
        assert client.results.suggestions(session).suggested == expected


def test_a_model_that_names_no_class_is_not_paid_for_long(client, start, chat, endpoint):
    chat.reply = lambda call: completion(call, "Happy to help!")
    with pytest.raises(EndpointFailed, match='One was "Happy to help!"'):
        suggest(client, start(60), endpoint, concurrency=1)
    assert len(chat.calls) == 20


def labelled_pets(client, folder):
    lines = ["id,text,room,file,private,copy,guess,label"]
    for n in range(40):
        pet = ("cat", "dog")[n % 2]
        said = "bird" if n < 4 else "dog" if n < 8 else pet
        lines.append(f"r{n},note {n} on the {said},{n % 3},{pet}/{n}.txt,{n % 5},{pet},cat,{pet}")
    (file := folder / "labelled.csv").write_text("\n".join(lines))
    roles = {"id_column": "id", "label_column": "label", "suggestion_column": "guess"}
    return client.datasets.upload(file, ignore_columns=["private"], **roles).id


def test_what_is_hidden_or_gives_the_label_away_is_not_sent(client, chat, endpoint, tmp_path):
    session = client.sessions.create(labelled_pets(client, tmp_path), aliases="never").id
    suggest(client, session, endpoint, replace=True, max_calls=1)
    suggest(client, session, endpoint, columns=["text"], max_calls=1)
    assert [list(call.row) for call in chat.calls] == [["text", "room"], ["text"]]
    with pytest.raises(InvalidInput, match="Use any of: text, room"):
        suggest(client, session, endpoint, columns=["private"])


def test_an_export_that_is_uploaded_again_keeps_its_suggestions_from_annotators(
    client, start, endpoint, tmp_path
):
    suggest(client, session := start(), endpoint)
    (file := tmp_path / "export.csv").write_bytes(client.labels.export(session))
    for options in ({}, {"suggestion_column": "suggestion"}):
        again = client.datasets.upload(file, id_column="id", **options)
        assert "suggestion" not in str([c.name for c in again.columns if c.use != "ignore"])
    session = client.sessions.create(again.id, classes=["cat", "dog"]).id
    assert client.results.suggestions(session).suggested == 12


def test_a_study_replays_the_model_and_says_that_it_is_one(client, chat, endpoint, tmp_path):
    dataset = labelled_pets(client, tmp_path)
    with pytest.raises(Conflict, match="leaves 30 rows unasked"):
        model_answers(client, dataset, endpoint, max_calls=10)
    answers = model_answers(client, dataset, endpoint)
    assert len(chat.calls) == 40 and not list(client.sessions.list(dataset))
    session = {"initial": ["r8", "r9"], "budget": None}
    findings = run_study(client, dataset, seeds=1, baselines=False, session=session, **answers)
    (result,) = findings.report.results
    assert (result.title, result.wrong_labels.value) == ("model stand-in", pytest.approx(2 / 34))
    page = report_html(findings.report).decode()
    assert "model-labelled" in page and "no class for 4 of" in page and "people" not in page
