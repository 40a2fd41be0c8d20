"""A text model is run as its own files say, or refused with the cause."""

import sys

import numpy as np
import pytest

from askance.errors import InvalidInput
from askance.pretrained import TextModel, recommended
from askance.pretrained.hub import Repository
from askance.pretrained.processes import FOREGROUND
from support.hub import MODEL, VOCABULARY, network, word_vectors

TEXT = "apple oak red"
NETWORK = "onnx/model.onnx"
POOLS_ITSELF = """
both (int64[n, t] input_ids) => (float[n, t, 8] token_embeddings, float[n, 8] sentence_embedding) {
    token_embeddings = Gather(vectors, input_ids)
    sentence_embedding = ReduceMin<axes = [1], keepdims = 0>(token_embeddings)
}
"""
BY_POSITION = """
placed (int32[n, t] input_ids, int64[n, t] position_ids) => (float[n, t, 8] last_hidden_state) {
    last_hidden_state = Gather(vectors, position_ids)
}
"""


def looking_up(inputs="", output="states"):
    head = f"graph (int64[n, t] input_ids{inputs}) => (float[n, t, 8] {output})"
    return network(f"{head} {{ {output} = Gather(vectors, input_ids) }}")


def states(text=TEXT):
    words = ["[CLS]", *text.split(), "[SEP]"]
    return word_vectors()[[VOCABULARY.index(word) for word in words]]


def pooling(*layers, **settings):
    kinds = ("Transformer", "Pooling", *layers)
    modules = [
        {"type": f"sentence_transformers.models.{kind}", "path": f"{number}_{kind}"}
        for number, kind in enumerate(kinds)
    ]
    return {"modules.json": modules, "1_Pooling/config.json": settings}


def prompts(**settings):
    return {"config_sentence_transformers.json": settings}


HONOURED = {
    "plain": ({"README.md": b"."}, states().mean(0)),
    "cls": (pooling(pooling_mode_cls_token=True, pooling_mode_mean_tokens=False), states()[0]),
    "max": (pooling(pooling_mode="max"), states().max(0)),
    "last": (pooling(pooling_mode_lasttoken=True), states()[-1]),
    "weighted": (pooling(pooling_mode_weightedmean_tokens=True), np.arange(1, 6) @ states()),
    "converted": ({"config.json": {"_name_or_path": "tests/original"}}, states()[0]),
    "own": (pooling("Dense") | {NETWORK: network(POOLS_ITSELF)}, states().min(0)),
    "short": ({"sentence_bert_config.json": {"max_seq_length": 3}}, states("apple").mean(0)),
    "prompt": (
        prompts(prompts={"query": "elm ", "other": "tan "}, default_prompt_name="query"),
        states(f"elm {TEXT}").mean(0),
    ),
    "unpooled-prompt": (
        prompts(prompts={"Classification": "elm "}) | pooling(include_prompt=False),
        states()[1:].mean(0),
    ),
    "e5-small-v2": ({"README.md": b"."}, states(f"[UNK] [UNK] {TEXT}").mean(0)),
    "positions": (
        {NETWORK: network(BY_POSITION), "config.json": {"max_position_embeddings": 12}},
        word_vectors()[:5].mean(0),
    ),
    "at-the-top": ({NETWORK: None, "model.onnx": network()}, states().mean(0)),
    "external": (
        {NETWORK: network(weights="big.data"), "onnx/big.data": word_vectors().tobytes()},
        states().mean(0),
    ),
}
REFUSED = {
    "no network in the ONNX format": {NETWORK: None},
    "has no tokenizer.json": {"tokenizer.json": None},
    "has no onnx/big.data": {NETWORK: network(weights="big.data")},
    "outside its own folder": {NETWORK: network(weights="../big.data")},
    "a Dense layer": pooling("Dense"),
    r"pooling \(cls and max\)": pooling(pooling_mode_cls_token=True, pooling_mode_max_tokens=True),
    'the input "past_key_values"': {NETWORK: looking_up(", float[n] past_key_values")},
    "logits": {NETWORK: looking_up(output="logits")},
    "Protobuf parsing failed": {NETWORK: b"no network"},
    "NaN": {NETWORK: network(weights="w"), "onnx/w": (word_vectors() * np.nan).tobytes()},
}


@pytest.mark.parametrize("name", HONOURED)
def test_a_model_is_run_as_its_files_say(hub, name):
    files, expected = HONOURED[name]
    hub.publish("tests/original", pooling(pooling_mode="cls"))
    hub.publish(f"tests/{name}", files)
    vectors = TextModel.latest(f"tests/{name}").embed(["oak " * 9, TEXT, None, "red"])
    assert vectors[1] == pytest.approx(expected / np.linalg.norm(expected), abs=1e-6)


@pytest.mark.parametrize("cause", REFUSED)
def test_a_model_that_cannot_be_run_is_refused_with_the_cause(hub, cause):
    hub.publish("tests/odd", REFUSED[cause])
    with pytest.raises(InvalidInput, match=cause):
        TextModel.latest("tests/odd")


@pytest.mark.parametrize(("name", "cause"), [("a b", "no name"), ("tests/no", "no such model")])
def test_a_model_that_is_not_there_is_named(hub, name, cause):
    with pytest.raises(InvalidInput, match=f'"{name}" could not be loaded.*{cause}'):
        TextModel.latest(name)


@pytest.mark.slow
def test_a_process_that_dies_is_replaced(hub):
    with pytest.raises(Exception, match="ended abruptly"):
        FOREGROUND.call(sys.exit, Repository(MODEL))
    assert TextModel.latest(MODEL).embed([TEXT]).shape == (1, 8)


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert recommended()[0].needs == 'pip install ".[embeddings]"'
    with pytest.raises(InvalidInput, match=r"\[embeddings\]"):
        TextModel.latest(MODEL)
