"""`askance suggest` and `askance simulate --endpoint`, as processes."""

import csv
import os
import signal
import subprocess
import sys
import threading

import pytest

from support.chat import completion, last_word
from support.receiver import eventually
from support.servers import working


@pytest.fixture
def command(server, chat, replies_file):
    started = []

    def run(*words):
        places = ["--url", server.url, "--endpoint", chat.url, "--replies", replies_file]
        process = subprocess.Popen(
            [sys.executable, "-m", "askance", *words, "--model", "stand-in", *places],
            env={**os.environ, "ASKANCE_KEY": server.key},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        started.append(process)
        return process

    yield run
    for process in started:
        with process:
            process.kill()


@pytest.mark.parametrize(
    ("how", "lost"), [("SIGINT", 0), pytest.param("SIGKILL", 2, marks=pytest.mark.slow)]
)
def test_a_run_that_is_cut_off_loses_at_most_its_calls_under_way(
    start, chat, command, tmp_path, how, lost
):
    go_on = threading.Event()
    chat.reply = lambda call: (chat.calls.index(call) < 5 or go_on.wait(30)) and last_word(call)
    first = command("suggest", session := start(), "--concurrency", "2")
    eventually(lambda: len(chat.calls) == 7)
    first.send_signal(signal.Signals[how])
    assert ("Waiting for the calls" in first.stdout.readline()) == (how == "SIGINT")
    go_on.set()
    assert first.wait(30) in (130, -signal.SIGKILL)
    said, _ = command("suggest", session, "--out", tmp_path / "out.csv").communicate(timeout=30)
    assert "labelled 12 of 12 rows" in said and len(chat.calls) == 12 + lost
    lines = list(csv.DictReader((tmp_path / "out.csv").read_text().splitlines()))
    assert [line["suggestion"] for line in lines] == ["cat", "dog"] * 6


@pytest.mark.slow
def test_a_dry_run_and_a_bad_out_make_no_call(start, chat, command, tmp_path):
    session = start(instructions="Name the pet.")
    said, _ = command("suggest", session, "--dry-run").communicate(timeout=30)
    assert "Name the pet." in said and "12 calls to" in said
    said, _ = command("suggest", session, "--out", tmp_path / "no" / "a.csv").communicate(
        timeout=30
    )
    assert "Give another --out" in said and not chat.calls


@pytest.mark.slow
def test_simulate_runs_the_model_as_an_oracle(server, chat, command, tmp_path):
    chat.reply = lambda call: completion(call, "setosa")
    words = ["--demo", "iris", "--seeds", "1", "--bias", "herding", "--out", tmp_path / "study"]
    with working(server):
        said, _ = command("simulate", *words).communicate(timeout=120)
    assert "model stand-in with herding" in said and "model-labelled" in said
