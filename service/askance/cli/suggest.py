"""`askance suggest`: a language model's suggestions for a session."""

from pathlib import Path
from typing import Annotated, Any

import typer

PANEL = "The language model"


def _option(words: str, **more: Any) -> Any:
    return typer.Option(help=words, rich_help_panel=PANEL, **more)


ENDPOINT = _option("An OpenAI-compatible address, such as http://localhost:8080/v1.", metavar="URL")
MODEL = _option("The model's name at that address.")
KeyVariable = Annotated[
    str, _option("The environment variable that holds its API key.", metavar="NAME")
]
MaxCalls = Annotated[int, _option("The most calls in this run, retries included.", min=0)]
Concurrency = Annotated[int, _option("Calls at once.", min=1, max=256)]
MaxTokens = Annotated[int, _option("The longest reply, with any reasoning.", min=1)]
Parameters = Annotated[
    list[str] | None,
    _option("A field for each request, such as reasoning_effort=low. May be repeated."),
]
RepliesFile = Annotated[
    Path | None,
    _option("Where replies are kept; by default replies.db in your data folder.", dir_okay=False),
]


def suggest(
    session: Annotated[str, typer.Argument(help="The id of the session.")],
    endpoint: Annotated[str, ENDPOINT],
    model: Annotated[str, MODEL],
    key_variable: KeyVariable = "ASKANCE_LLM_KEY",
    max_calls: MaxCalls = 1000,
    concurrency: Concurrency = 4,
    max_tokens: MaxTokens = 1000,
    parameter: Parameters = None,
    replies: RepliesFile = None,
    column: Annotated[
        list[str] | None, typer.Option(help="Send only this column. May be repeated.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop the suggestions that the session has.")
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False,
            help="Also write the table with the suggestions: .csv, .xlsx, .jsonl or .parquet.",
        ),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show the prompt and count the calls. Makes none.")
    ] = False,
    url: Annotated[
        str | None,
        typer.Option(envvar="ASKANCE_URL", help="Where Askance runs. The key is ASKANCE_KEY."),
    ] = None,
) -> None:
    """Ask a language model to label a session's rows, and send the session its suggestions."""
    from askance.cli import suggesting
    from askance.client import Client
    from askance.integrations import language_model

    fields = suggesting.request_fields(parameter)
    chosen = language_model.Endpoint(endpoint, model, key_variable, max_tokens, fields)
    rows: dict[str, Any] = {"columns": column or (), "replies_file": replies}
    format = out and suggesting.table_format(out)
    with Client(url) as client:
        if dry_run:
            return suggesting.preview(language_model.Labelling(client, session, chosen, **rows))
        pace: dict[str, Any] = {"max_calls": max_calls, "concurrency": concurrency}
        with suggesting.progress_bar() as watch:
            tally = language_model.suggest(
                client, session, chosen, replace=replace, watch=watch, **pace, **rows
            )
        suggesting.show(tally)
        if out and format:
            suggesting.write(out, client.labels.export(session, format))
    return None
