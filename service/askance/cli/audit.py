"""`askance audit`: who is right and which labels are best in a log of answers, with no server."""

import io
from pathlib import Path
from typing import Annotated, Any

import typer

from askance.errors import InvalidInput, listed


def _share(value: float | None) -> float | None:
    if value is not None and not 0.001 <= value < 1:
        raise typer.BadParameter("Give a share from 0.001 to below 1, such as 0.2.")
    return value


def _column(words: str) -> Any:
    return typer.Option(help=words, rich_help_panel="Columns, if their names are unusual")


def audit(
    file: Annotated[
        Path,
        typer.Argument(
            exists=True,
            dir_okay=False,
            help="A Label Studio export, or a table with a line for each answer: annotator, "
            "answer, and any of row_id, truth, suggestion and order.",
        ),
    ],
    out: Annotated[
        Path | None,
        typer.Option(
            dir_okay=False, help="Write every row's best label: .csv, .xlsx, .jsonl or .parquet."
        ),
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print what the API returns.")] = False,
    tolerance: Annotated[
        float | None,
        typer.Option(
            callback=_share,
            help="A fixed limit on errors against the truth. Without it, people are judged "
            "against their colleagues.",
        ),
    ] = None,
    alpha: Annotated[
        float, typer.Option(callback=_share, help="The most risk of a false alarm, per annotator.")
    ] = 0.05,
    classes: Annotated[
        str, typer.Option(help="Every class, from least to most severe: a,b,c.")
    ] = "",
    annotator_column: Annotated[str | None, _column("Who answered.")] = None,
    answer_column: Annotated[str | None, _column("The answer, or Label Studio's question.")] = None,
    row_id_column: Annotated[str | None, _column("Which row was answered.")] = None,
    truth_column: Annotated[str | None, _column("The right answer, where known.")] = None,
    suggestion_column: Annotated[str | None, _column("What was suggested on screen.")] = None,
    order_column: Annotated[str | None, _column("A number or a time.")] = None,
) -> None:
    """Judge a log of answers from any tool: its people, and the best label for each row."""
    from pydantic import ValidationError

    from askance.cli.audit_summary import show
    from askance.quality.audits import audit_file, rows_table
    from askance.schemas.audits import AuditOptions
    from askance.tables import MEDIA_TYPES, write_table

    format = out and {f".{each}": each for each in MEDIA_TYPES}.get(out.suffix.lower())
    if out and not format:
        raise InvalidInput(f"End --out with one of: {listed(f'.{each}' for each in MEDIA_TYPES)}.")
    if out and out.exists() and out.samefile(file):
        raise InvalidInput("--out would overwrite the log. Name another file.")
    try:
        options = AuditOptions(
            tolerance=tolerance,
            alpha=alpha,
            classes=[name.strip() for name in classes.split(",") if name.strip()],
            annotator_column=annotator_column,
            answer_column=answer_column,
            row_id_column=row_id_column,
            truth_column=truth_column,
            suggestion_column=suggestion_column,
            order_column=order_column,
        )
        with file.open("rb") as log:
            found = audit_file(log, file.name, options)
        if out and format:
            write_table(rows_table(found), format, whole := io.BytesIO())
            out.write_bytes(whole.getbuffer())
    except ValidationError as error:
        first = error.errors()[0]
        raise InvalidInput(f"{first['loc'][0]}: {first['msg']}.") from None
    except InvalidInput as error:
        raise InvalidInput(_with_flags(str(error))) from None
    except OSError as error:
        raise InvalidInput(f"Cannot use {error.filename or out}: {error.strerror}.") from None
    if json:
        typer.echo(found.model_dump_json())
    else:
        show(found, options, out)


def _with_flags(message: str) -> str:
    """The service names options as callers of the API do."""
    for role in ("annotator", "answer", "row_id", "truth", "suggestion"):
        message = message.replace(f" {role}_column", f" --{role.replace('_', '-')}-column")
    return message
