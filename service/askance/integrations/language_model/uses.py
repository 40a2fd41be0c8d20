"""A model's labels as a session's suggestions, or as the answers of a study's oracle."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from os import PathLike
from typing import Any

from askance import limits
from askance.client import Client
from askance.errors import Conflict, TooLarge
from askance.integrations.language_model.endpoint import Endpoint, EndpointFailed
from askance.integrations.language_model.labelling import CONCURRENCY, MAX_CALLS, Labelling, Tally

GUIDE_SETTINGS = ("classes", "instructions", "definitions")
ROWS_A_CALL = 20_000


def suggest(
    client: Client,
    session_id: str,
    endpoint: Endpoint,
    *,
    columns: Sequence[str] = (),
    replace: bool = False,
    max_calls: int = MAX_CALLS,
    concurrency: int = CONCURRENCY,
    replies_file: str | PathLike[str] | None = None,
    watch: Callable[[Tally], object] = lambda tally: None,
) -> Tally:
    """Ask the model about the session's rows, and send the session its suggestions.

    Calling again goes on where this stopped. `replace` drops another model's suggestions.
    """
    if not replace:
        check_no_other_model(client, session_id, endpoint)
    labelling = Labelling(client, session_id, endpoint, columns=columns, replies_file=replies_file)
    try:
        labelling.ask(max_calls=max_calls, concurrency=concurrency, watch=watch)
    except (EndpointFailed, KeyboardInterrupt):
        send(labelling, replace=replace)
        raise
    send(labelling, replace=replace)
    return labelling.tally


def check_no_other_model(client: Client, session_id: str, endpoint: Endpoint) -> None:
    """A session measures its suggestions as one model's, so two must not be mixed."""
    present = client.results.suggestions(session_id)
    if present.suggested and present.name != endpoint.model:
        source = present.name or "another model"
        raise Conflict(
            f"The session has {present.suggested:,} suggestions from {source}. "
            "To drop them all for this model's, give --replace (replace=True)."
        )


def send(labelling: Labelling, *, replace: bool) -> None:
    """A run that found no class at all leaves the session as it is."""
    if labelling.tally.suggested:
        rows, name = labelling.suggestions(every_row=replace), labelling.endpoint.model
        while batch := list(islice(rows, ROWS_A_CALL)):
            labelling.client.send_suggestions(labelling.session_id, batch, name=name)


def model_answers(
    client: Client,
    dataset_id: str,
    endpoint: Endpoint,
    session: Mapping[str, Any] | None = None,
    *,
    replies_file: str | PathLike[str] | None = None,
    **asking: Any,
) -> dict[str, Any]:
    """Ask the model about every row, and give the study settings that replay it as an oracle.

    `session` has the `instructions`, `definitions` and `classes`. The rest goes to `Labelling.ask`.
    """
    if client.datasets.get(dataset_id).rows > limits.RECORDED_ANSWERS:
        raise TooLarge(f"A study replays {limits.RECORDED_ANSWERS:,} answers. Use fewer rows.")
    guide = {name: value for name, value in (session or {}).items() if name in GUIDE_SETTINGS}
    session_id = client.sessions.create(dataset_id, preset="paper", **guide).id
    try:
        labelling = Labelling(client, session_id, endpoint, replies_file=replies_file)
    finally:
        client.sessions.delete(session_id)
    labelling.ask(**asking)
    if left := labelling.tally.left:
        raise Conflict(
            f"The cap on calls leaves {left:,} rows unasked, and a study needs them all. "
            "Run again to go on, or raise --max-calls (max_calls)."
        )
    answers = [
        {"row_id": one["row_id"], "annotator": endpoint.model, "answer": one["label"]}
        for one in labelling.suggestions()
        if one["label"] is not None
    ]
    if not answers:
        raise EndpointFailed("No reply was a class. Change the instructions or the model.")
    return {"recorded_answers": answers, "recorded_model": endpoint.model}
