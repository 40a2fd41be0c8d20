"""Retries, refusals and the API key."""

import logging
import socket
import threading
import time
from contextlib import closing
from dataclasses import replace

import pytest

from askance.errors import InvalidInput
from askance.integrations.language_model import Endpoint, EndpointFailed, suggest
from askance.integrations.language_model.endpoint import Chat
from support.chat import error, last_word

ROW = [{"role": "user", "content": '{"text": "a cat"}'}]
SECRET = "made-up-key-0123456789"


def complete(endpoint, times=1):
    with closing(Chat(endpoint, 100, threading.Event())) as chat:
        return [chat.complete(ROW).text for _ in range(times)]


def test_every_thread_waits_as_long_as_retry_after_asks(client, start, chat, endpoint):
    together, told = threading.Barrier(3, timeout=20), []

    def reply(call):
        if 0 < (number := chat.calls.index(call)) <= 3:
            together.wait()
            if number == 1:
                told.append(time.monotonic())
                return error(429, "Rate limit reached", code="rate_limit_exceeded", retry_after="1")
            time.sleep(0.5)
        return last_word(call)

    chat.reply = reply
    tally = suggest(client, start(), endpoint, concurrency=3)
    assert (tally.suggested, tally.calls) == (12, 13)
    assert min(call.at for call in chat.calls[4:]) >= told[0] + 1


def test_a_server_error_and_a_dropped_connection_are_tried_again(chat, endpoint):
    troubles = [lambda call: error(503, "Overloaded"), lambda call: 1 / 0, last_word]
    chat.reply = lambda call: troubles.pop(0)(call)
    assert complete(endpoint) == ["cat"] and len(chat.calls) == 3


@pytest.mark.parametrize(
    ("reply", "calls", "message"),
    [
        (error(429, "No credit left", type="insufficient_quota"), 1, "429: No credit left"),
        (error(429, "Daily limit", retry_after="7200"), 1, "Try again in 120 minutes"),
        (error(404, "No such model", code="model_not_found"), 1, "Check the model's name"),
        (error(307, "Moved", location="/elsewhere"), 1, "replied 307"),
        (error(401, "No key"), 1, "needs a key. Set ASKANCE_LLM_KEY"),
        (error(500, "Broken\x1b[2J"), 8, r"8 tries failed.*Broken \[2J"),
        ((200, "<html>", {}), 1, "no chat completion"),
    ],
)
def test_what_waiting_will_not_mend_is_named(chat, endpoint, reply, calls, message):
    chat.reply = lambda call: reply
    with pytest.raises(EndpointFailed, match=message):
        complete(endpoint)
    assert len(chat.calls) == calls


def test_an_address_where_nothing_listens_fails_at_once():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{ours.getsockname()[1]}/v1?key={SECRET}"
        with pytest.raises(EndpointFailed, match="Check the address") as failure:
            complete(Endpoint(address, "stand-in"))
    assert SECRET not in str(failure.value)


def test_fields_that_a_model_does_not_support_are_left_out_from_then_on(chat, endpoint):
    def reply(call):
        if "temperature" in call.body:
            return error(400, "Unsupported value", param="temperature", code="unsupported_value")
        return error(400, "Logprobs is not enabled") if "logprobs" in call.body else last_word(call)

    chat.reply = reply
    chosen = replace(endpoint, url=f"{chat.url}/chat/completions/", parameters={"seed": 3})
    assert complete(chosen, 2) == ["cat"] * 2 and len(chat.calls) == 4
    assert set(chat.calls[-1].body) == {"model", "messages", "max_completion_tokens", "seed"}


def test_the_key_goes_to_the_endpoint_and_nowhere_else(
    client, start, chat, endpoint, monkeypatch, caplog, replies_file
):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setenv("OPENAI_API_KEY", SECRET)
    complete(endpoint)
    assert "Authorization" not in chat.calls.pop().headers
    echo = error(400, f"Bad row for {SECRET}")
    chat.reply = lambda call: echo if "odd" in call.row["text"] else last_word(call)
    session = start(["a cat", "odd one"])
    tally = suggest(client, session, replace(endpoint, key_variable="OPENAI_API_KEY"))
    assert {call.headers["Authorization"] for call in chat.calls} == {f"Bearer {SECRET}"}
    assert tally.examples == {"refused": "Bad row for [key]"}
    history = repr(list(client.sessions.history(session)))
    assert SECRET not in caplog.text + history + replies_file.read_text("latin-1")


def test_a_key_in_the_wrong_place_is_refused_without_being_shown(chat, endpoint, monkeypatch):
    monkeypatch.setenv("ASKANCE_LLM_KEY", f"{SECRET}\nmore")
    for change in ({}, {"key_variable": SECRET}, {"url": chat.url.replace("//", f"//a:{SECRET}@")}):
        with pytest.raises(InvalidInput) as refusal:
            complete(replace(endpoint, **change))
        assert SECRET not in str(refusal.value)
    assert not chat.calls
