"""A worker that wakes after its study was taken over changes nothing."""

import json
from contextlib import closing

import httpx

from askance.schemas.plans import WORKER_HEADER
from askance.simulation import run_study
from askance.store import studies
from askance.worker.study import StudyJob
from support.servers import client_of

STUDY = {
    "seeds": 1,
    "baselines": False,
    "oracles": [{"team": ["recorded", "recorded", "recorded"]}],
    "session": {"initial": 10, "budget": 24},
}


class Pausing(httpx.HTTPTransport):
    """Shows each round of answers to `before`, and then sends it."""

    def __init__(self, before):
        super().__init__(verify=False)
        self.before = before

    def handle_request(self, request):
        if request.url.path == "/v1/answers":
            self.before(json.loads(request.content)["answers"])
        return super().handle_request(request)


def work(server, study, worker, rounds=None, before=lambda answers: None):
    """Take the study and work on it: to its end, or for so many rounds."""
    with server.service.store.write() as db:
        (lease,) = (one for one in studies.leases(db) if one.study_id == study.id)
        assert studies.replace_lease(db, lease, lease._replace(worker=worker))
    sent = []

    def count(answers):
        before(answers)
        sent.append(answers)
        if len(sent) == rounds:
            job.leave.set()

    client = client_of(server, headers={WORKER_HEADER: worker}, transport=Pausing(count))
    with closing(client):
        job = StudyJob(server.service, client, study.id, worker)
        job.run()


def test_a_worker_that_wakes_in_a_round_of_skips_answers_nothing_out_of_turn(server, client):
    iris = client.datasets.load_demo("iris").id
    answers = [
        {"row_id": row.id, "annotator": "synthetic", "answer": row.label}
        for n, row in enumerate(client.datasets.rows(iris))
        if n % 5
    ]
    study = client.studies.create(iris, recorded_answers=answers, **STUDY)
    at_waking = []

    def positions():
        return [session.position for session in client.sessions.list(study_id=study.id)]

    def sleep_once(round):
        if round[0].get("skip") and not at_waking:
            work(server, study, "successor", rounds=3)
            at_waking.extend(positions())

    work(server, study, "sleeper", rounds=8, before=sleep_once)
    after_waking = positions()
    work(server, study, "successor")
    calm = run_study(client, iris, recorded_answers=answers, **STUDY)
    assert client.studies.answers(study.id) == b"".join(calm.answers())
    assert client.studies.report(study.id) == calm.report
    assert after_waking == at_waking != []
