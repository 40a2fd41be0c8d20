"""`askance simulate`: the paper's experiment on one table."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from askance.cli import suggest
from askance.cli.options import Plugins, load_plugins


def simulate(
    file: Annotated[
        Path | None,
        typer.Argument(exists=True, dir_okay=False, help="A table with a label on every row."),
    ] = None,
    label_column: Annotated[str | None, typer.Option(help="The column of true labels.")] = None,
    id_column: Annotated[str | None, typer.Option(help="The column that names each row.")] = None,
    ignore_column: Annotated[
        list[str] | None, typer.Option(help="A column not to learn from. May be repeated.")
    ] = None,
    demo: Annotated[
        str | None, typer.Option(help="A demo dataset instead of FILE, such as synthetic-enzymes.")
    ] = None,
    classes: Annotated[
        str | None,
        typer.Option(help="Every class from least to most severe: a,b,c. For regret aversion."),
    ] = None,
    seeds: Annotated[int | None, typer.Option(min=1, help="Runs of each oracle; 30.")] = None,
    oracle: Annotated[
        list[str] | None,
        typer.Option(help="An oracle's name, or module:Class for your own. May be repeated."),
    ] = None,
    answers: Annotated[
        Path | None,
        typer.Option(
            exists=True,
            dir_okay=False,
            help="Real answers for the recorded oracle to replay: row_id, annotator, answer.",
        ),
    ] = None,
    bias: Annotated[
        list[str] | None,
        typer.Option(help="A bias to lay over the recorded answers. May be repeated."),
    ] = None,
    guard: Annotated[
        bool, typer.Option("--guard", help="Run everything with the guard off and on.")
    ] = False,
    config: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="Study settings as YAML, JSON or TOML."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="The report's folder; by default NAME-study."),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(help="A service to use, with ASKANCE_KEY. By default a throwaway one starts."),
    ] = None,
    plugins: Plugins = None,
    endpoint: Annotated[str | None, suggest.ENDPOINT] = None,
    model: Annotated[str | None, suggest.MODEL] = None,
    key_variable: suggest.KeyVariable = "ASKANCE_LLM_KEY",
    max_calls: suggest.MaxCalls = 1000,
    concurrency: suggest.Concurrency = 4,
    max_tokens: suggest.MaxTokens = 1000,
    parameter: suggest.Parameters = None,
    replies: suggest.RepliesFile = None,
) -> None:
    """Let simulated or recorded annotators label a table, and report what each bias costs."""
    from askance.cli.simulating import Simulation, study_settings
    from askance.cli.suggesting import request_fields, study_answers
    from askance.integrations.language_model import Endpoint

    if (file is None) == (demo is None):
        raise typer.BadParameter("Give either FILE or --demo NAME.")
    if (endpoint is None) != (model is None) or (endpoint and answers):
        raise typer.BadParameter("Give --endpoint and --model together, and without --answers.")
    ask_model = None
    if endpoint is not None and model is not None:
        chosen = Endpoint(endpoint, model, key_variable, max_tokens, request_fields(parameter))
        pace: dict[str, Any] = {"max_calls": max_calls, "concurrency": concurrency}
        ask_model = partial(study_answers, endpoint=chosen, replies_file=replies, **pace)
    load_plugins(plugins)
    settings, own = study_settings(config, classes, seeds, oracle or [], bias or [], guard=guard)
    columns = {
        "label_column": label_column,
        "id_column": id_column,
        "ignore_columns": ignore_column,
    }
    folder = out or Path(f"{file.stem if file else demo}-study")
    Simulation(file or str(demo), columns, settings, own, folder, answers, ask_model).run(url)
