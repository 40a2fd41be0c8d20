"""Studies that replay recorded answers. The people here are synthetic."""

import csv
import io

import pytest

from askance.errors import InvalidInput, TooLarge
from askance.schemas.recordings import RecordedAnswer
from askance.schemas.studies import Member
from askance.simulation import ORACLES, Turn, run_study
from askance.simulation.recording import Recording, Replay
from askance.simulation.settings_file import parse_yaml
from support.operations import askance, run_sql
from support.servers import working

CLASSES = ["a", "b", "c"]
TABLE = "id,x,label\n" + "".join(f"r{n},{n % 3 + n / 99},{CLASSES[n % 3]}\n" for n in range(40))
SAID = {
    (f"r{n}", name): CLASSES[(n + shift) % 3]
    for name, shift, rows in (("right", 0, 30), ("off", 1, 30), ("few", 2, 12))
    for n in range(rows)
}
HEADER = "row_id,annotator,answer\n"
ANSWERS = HEADER + "".join(f"{row},{name},{said}\n" for (row, name), said in SAID.items())
QUICK = {"seeds": 1, "session": {"initial": ["r0", "r1", "r38"], "budget": None}}


@pytest.fixture
def dataset(client):
    return client.datasets.upload(TABLE.encode(), label_column="label").id


def replay(seats, seed=0):
    answers = [RecordedAnswer(row_id=r, annotator=n, answer=a) for (r, n), a in SAID.items()]
    plain = {"name": "recorded", "onset": 0, "strength": 0, "error_rate": 0}
    return Replay(Recording(answers), [Member(**plain, **seat) for seat in seats], seed)


def answers_of(client, dataset, oracle, **settings):
    settings = {**QUICK, "recorded_answers": ANSWERS.encode(), "baselines": False, **settings}
    findings = run_study(client, dataset, oracles=[oracle], **settings)
    return findings.report, *(record.given for record in findings.records)


@pytest.mark.parametrize("seed", range(5))
def test_seats_get_different_answers_and_wrap_round(seed):
    three = replay([{}, {}, {}], seed)
    assert sorted(three.answer(seat, "r0") for seat in range(3)) == CLASSES
    first, second, third = (three.answer(seat, "r20") for seat in range(3))
    assert first == third != second
    mixed = replay([{}, {"people": ["off"]}], seed)
    assert [mixed.answer(seat, "r21") for seat in range(2)] == ["a", "b"]


def test_the_seed_decides_who_is_replayed():
    assert {replay([{}], seed).answer(0, "r0") for seed in range(20)} == set(CLASSES)


@pytest.mark.parametrize("name", ORACLES)
def test_the_recorded_answer_stands_where_a_bias_does_not_act(name):
    turn = Turn("a", "c", CLASSES, number=2, budget=10, recorded="b")
    assert ORACLES[name](onset=0.5).decide(turn).label == "b"
    assert ORACLES[name](onset=0, strength=0).decide(turn).label == "b"


def test_regret_goes_up_from_the_recorded_answer():
    turn = Turn("a", None, CLASSES, recorded="b")
    assert ORACLES["regret_aversion"](strength=1).decide(turn).label == "c"


def test_a_bias_sets_in_halfway_through_the_answered_rows(client, dataset):
    oracle = {"name": "recorded", "people": ["off"], "bias": "anchoring"}
    report, given, ideal = answers_of(client, dataset, oracle)
    for run in (given, ideal):
        assert sorted(one.row_id for one in run) == sorted(f"r{n}" for n in range(2, 30))
    assert all(one.answer == SAID[one.row_id, "off"] for one in given[:14])
    assert all(one.answer == one.suggestion for one in given[14:])
    assert report.results[0].title == "recorded with anchoring (off)"
    assert "Nobody answered 10 of the rows" in " ".join(report.notes)


def test_a_limited_seat_answers_only_its_peoples_rows(client, dataset):
    team = [
        {"name": "recorded", "people": ["few"]},
        {"name": "recorded", "except_people": ["few", "off"]},
    ]
    report, given, _ = answers_of(client, dataset, {"team": team})
    played = {"oracle-1": "few", "oracle-2": "right"}
    assert len(given) == 28 and {one.annotator for one in given} == set(played)
    assert all(one.answer == SAID[one.row_id, played[one.annotator]] for one in given)
    assert "plays few has answers for 12 of the rows" in report.notes[-1]


def test_a_worker_replays_the_stored_answers(server, client, http, dataset):
    oracles = [{"name": "recorded", "bias": "herding", "strength": 0.3}]
    settings = {**QUICK, "oracles": oracles, "recorded_answers": ANSWERS.encode()}
    study = client.studies.create(dataset, **settings)
    with working(server):
        done = client.studies.wait(study.id)
    assert client.studies.report(study.id) == run_study(client, dataset, **settings).report
    assert ("recorded", "unbiased") in [(arm.title, arm.role) for arm in done.baselines]
    assert b"Recorded answers of real people" in client.studies.report_file(study.id)
    assert "r29" not in http.get("/studies", params={"dataset_id": dataset}).text
    stored = f"SELECT 1 FROM study_recordings WHERE study_id = '{study.id}'"
    assert run_sql(server.database, stored)
    client.studies.delete(study.id)
    assert not run_sql(server.database, stored)


def test_a_file_is_read_as_people_save_it(client, dataset):
    text = "Answer;Row ID;Annotator\r\n A ;r0;007\r\nNA;r1;007\r\nb;r2;007\r\n;r3;x\r\n"
    read = client.studies.read_answers(dataset, text.encode("utf-8-sig"))
    assert [(one.row_id, one.answer) for one in read.answers] == [("r0", "a"), ("r2", "b")]
    assert [(p.annotator, p.answers, p.accuracy) for p in read.people] == [("007", 2, 0.5)]
    assert read.notes == ["Lines with no answer are left out: 2.", 'Read the answers "A" as "a".']


@pytest.mark.parametrize(
    ("answers", "oracle", "message"),
    [
        (None, "recorded", "needs answers to replay"),
        (ANSWERS, "herding", "No oracle replays"),
        (ANSWERS, {"name": "recorded", "people": ["rihgt"]}, 'none by "rihgt"'),
        (ANSWERS, {"name": "recorded", "except_people": ["right", "off", "few"]}, "nobody to play"),
        (ANSWERS, {"name": "recorded", "bias": "recorded"}, 'no bias "recorded"'),
        (ANSWERS, {"name": "recorded", "bias": "regret_aversion"}, "order of severity"),
        (ANSWERS, {"name": "recorded", "onset": 0.5}, "has no bias"),
        (ANSWERS, {"name": "herding", "people": ["off"]}, "options of the recorded oracle"),
        (ANSWERS + "r1,off,unsure\n", "recorded", 'hold "unsure"'),
        (ANSWERS + "r1,,a\n", "recorded", "needs its `annotator`"),
        (ANSWERS + "r99,off,a\n", "recorded", "lacks 1 of the rows"),
        ([{"row_id": "r99", "annotator": "x", "answer": "a"}], "recorded", "lacks 1 of the rows"),
        (HEADER + "r0,off,a\n", "recorded", "nothing to ask"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_cannot_be_replayed_is_refused(client, dataset, answers, oracle, message):
    answers = answers.encode() if isinstance(answers, str) else answers
    with pytest.raises(InvalidInput, match=message):
        client.studies.create(dataset, recorded_answers=answers, oracles=[oracle], **QUICK)
    assert not list(client.studies.list(dataset))


def test_too_many_answers_are_refused(client, dataset):
    with pytest.raises(TooLarge, match="200,001 answers, and a study takes 200,000"):
        client.studies.read_answers(dataset, (HEADER + "r1,off,a\n" * 200_001).encode())


def test_names_in_a_settings_file_stay_text():
    settings = parse_yaml(b"oracles: [{team: [{name: recorded, people: [007, no], onset: 0}]}]")
    assert settings["oracles"][0]["team"] == [
        {"name": "recorded", "people": ["007", "no"], "onset": 0}
    ]


@pytest.mark.slow
def test_the_command_lays_a_bias_over_a_file_of_answers(tmp_path):
    (table := tmp_path / "table.csv").write_text(TABLE)
    (answers := tmp_path / "answers.csv").write_text(ANSWERS)
    options = ["--label-column", "label", "--seeds", 1, "--out", tmp_path / "out"]
    done = askance("simulate", table, "--answers", answers, "--bias", "herding", *options)
    assert done.returncode == 0, done.stderr
    assert "72 answers by 3 of them" in done.stdout
    lines = csv.DictReader(io.StringIO((tmp_path / "out" / "report.csv").read_text()))
    assert {"recorded with herding", "recorded"} <= {line["title"] for line in lines}
