"""How a text model wants to be run, read from its files in the layout of sentence-transformers."""

import re
from contextlib import suppress
from typing import Any

from askance.pretrained.hub import Refusal, Repository
from askance.schemas.pretrained import Pooling, TextModelUsage

NETWORKS = ("onnx/model.onnx", "model.onnx")
USUAL_TOKENS, MOST_TOKENS = 256, 512
POOLINGS: dict[str, Pooling] = {
    "mean": "mean",
    "mean_sqrt_len": "mean",  # At unit length the two are the same.
    "cls": "cls",
    "max": "max",
    "lasttoken": "last_token",
    "weightedmean": "weighted_mean",
}
PREFIXES = {
    r"(multilingual-)?e5-(small|base|large)(-v2|-unsupervised)?(-onnx)?": "query: ",
    r"nomic-embed-text-v1.*": "classification: ",
}
"""Families that state their prefix only on their model cards."""


def network_of(model: Repository) -> str:
    for name in NETWORKS:
        if model.has(name):
            return name
    raise Refusal(f"It has no network in the ONNX format: neither {' nor '.join(NETWORKS)}.")


def usage_of(model: Repository, network: str, *, pools_itself: bool) -> TextModelUsage:
    config = model.settings("config.json")
    source = model if model.has("modules.json") else _original(model, config)
    own = source.settings("sentence_bert_config.json")
    limits = (
        own.get("max_seq_length") or USUAL_TOKENS,
        config.get("max_position_embeddings"),
        model.settings("tokenizer_config.json").get("model_max_length"),
    )
    pooling = {} if pools_itself else _pooling_settings(source)
    return TextModelUsage(
        network=network,
        prefix=_prefix(source),
        lower_case=bool(own.get("do_lower_case")),
        tokens=int(min(MOST_TOKENS, *(limit for limit in limits if limit and limit > 0))),
        pooling="network" if pools_itself else _pooling(pooling),
        pools_prefix=pooling.get("include_prompt", True),
    )


def _original(model: Repository, config: dict[str, Any]) -> Repository:
    """A conversion to ONNX often leaves these files behind, and names the model that has them."""
    name = str(config.get("_name_or_path"))
    if re.fullmatch(r"\w[\w.-]*/[\w.-]+", name) and name != model.name:
        with suppress(Refusal):
            return Repository(name).latest()
    return model


def _pooling_settings(model: Repository) -> dict[str, Any]:
    settings = {}
    for module in model.settings("modules.json"):
        kind = module["type"].rpartition(".")[2]
        if kind == "Pooling":
            settings = model.settings(f"{module['path']}/config.json")
        elif kind not in ("Transformer", "Normalize"):
            raise Refusal(f"It has a {kind} layer that its ONNX network leaves out.")
    return settings if settings else model.settings("1_Pooling/config.json")


def _pooling(settings: dict[str, Any]) -> Pooling:
    """The mode is given by name, or by a flag such as `pooling_mode_cls_token`."""
    flags = (
        re.fullmatch(r"pooling_mode_(.+?)(_tokens?)?", key) for key in settings if settings[key]
    )
    named = settings.get("pooling_mode") or [flag[1] for flag in flags if flag] or "mean"
    modes = [named] if isinstance(named, str) else named
    if len(modes) > 1 or modes[0] not in POOLINGS:
        raise Refusal(f"Its pooling ({' and '.join(modes)}) is not one that Askance can do.")
    return POOLINGS[modes[0]]


def _prefix(model: Repository) -> str:
    """Its prompt for classification, or else its default one, or else its family's."""
    settings = model.settings("config_sentence_transformers.json")
    prompts = {name.lower(): text for name, text in (settings.get("prompts") or {}).items()}
    default = str(settings.get("default_prompt_name")).lower()
    name = model.name.rpartition("/")[2].lower()
    by_family = (prefix for family, prefix in PREFIXES.items() if re.fullmatch(family, name))
    return str(prompts.get("classification") or prompts.get(default) or next(by_family, ""))
