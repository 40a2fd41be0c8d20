"""What `askance suggest` shows and writes, kept apart so that `askance --help` is quick."""

import json
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, cast, get_args

import typer
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from askance.client import Client
from askance.errors import InvalidInput, listed
from askance.integrations.language_model import Labelling, Tally, model_answers
from askance.schemas.datasets import Dataset, FileFormat
from askance.schemas.recordings import RECORDED
from askance.simulation.planning import check_labels

GAPS = {
    "empty": "had nothing to send",
    "no class": "got a reply that is no class",
    "cut short": "got a reply that passed --max-tokens",
    "refused": "were refused, and are tried again by the next run",
}


def request_fields(parameters: list[str] | None) -> dict[str, Any]:
    """Read `name=value`. A value is JSON where it can be, and otherwise text."""
    fields = {}
    for parameter in parameters or []:
        name, equals, value = parameter.partition("=")
        if not (name and equals):
            raise InvalidInput("Write --parameter as name=value, such as reasoning_effort=low.")
        try:
            fields[name] = json.loads(value, parse_constant=str)
        except ValueError:
            fields[name] = value
    return fields


def table_format(out: Path) -> FileFormat:
    """Find out before any call is paid for that the table can be written."""
    if (format := out.suffix.lower()[1:]) not in get_args(FileFormat):
        endings = listed(f".{each}" for each in get_args(FileFormat))
        raise InvalidInput(f"End --out with one of: {endings}.")
    if not os.access(out if out.exists() else out.parent, os.W_OK):
        raise InvalidInput(f"The table cannot be written to {out}. Give another --out.")
    return cast(FileFormat, format)


def write(out: Path, table: bytes) -> None:
    try:
        out.write_bytes(table)
    except OSError as error:
        raise InvalidInput(f"Cannot write {out}: {error.strerror}. Run again.") from None
    typer.echo(f"The table is {out}")


def preview(labelling: Labelling) -> None:
    for row in labelling.waiting[:1]:
        for message in labelling.prompt.messages(row):
            typer.echo(f"[{message['role']}]\n{message['content']}\n")
    typer.echo(
        f"{len(labelling.waiting):,} calls to {labelling.endpoint.place} would finish the "
        f"{labelling.tally.rows:,} rows. Columns sent: {listed(labelling.prompt.columns, 200)}."
    )


@contextmanager
def progress_bar() -> Iterator[Callable[[Tally], None]]:
    """The first Ctrl+C waits for the calls under way, and the second ends the process at once."""
    columns = "{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task("Reading rows", total=None)

        def watch(tally: Tally) -> None:
            waiting = f", waiting {tally.pause:.0f} s for the endpoint" * (tally.pause >= 1)
            words, done = f"{tally.calls:,} calls{waiting}", tally.rows - tally.left
            bar.update(task, description=words, completed=done, total=tally.rows)

        def interrupt(*_: object) -> None:
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            bar.console.show_cursor()
            bar.console.print("Waiting for the calls under way. Run again to go on from there.")
            raise KeyboardInterrupt

        before = signal.signal(signal.SIGINT, interrupt)
        try:
            yield watch
        finally:
            signal.signal(signal.SIGINT, before)


def study_answers(
    client: Client, dataset: Dataset, settings: dict[str, Any], **options: Any
) -> dict[str, Any]:
    """For `askance simulate`: the model's answers, and an oracle that gives them as they are."""
    check_labels(dataset)
    session = {"classes": settings.get("classes"), **settings.get("session", {})}
    with progress_bar() as watch:
        answers = model_answers(client, dataset.id, session=session, watch=watch, **options)
    oracles = settings.get("oracles") or []
    return {**answers, "oracles": oracles if RECORDED in oracles else [RECORDED, *oracles]}


def show(tally: Tally) -> None:
    typer.echo(
        f"The model labelled {tally.suggested:,} of {tally.rows:,} rows. "
        f"Calls in this run: {tally.calls:,}."
    )
    for cause, rows in tally.gaps.most_common():
        example = f'. One said: "{said}"' if (said := tally.examples.get(cause)) else "."
        typer.echo(f"{rows:,} {GAPS[cause]}{example}")
    if tally.left:
        typer.echo(f"{tally.left:,} are left at the cap. Run again to go on, or raise --max-calls.")
