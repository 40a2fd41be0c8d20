"""The `askance` command. Each command imports what it needs, so that `--help` is quick."""

import sys

import typer

from askance.cli import connect
from askance.cli.audit import audit
from askance.cli.backup import backup, restore
from askance.cli.key import key
from askance.cli.serve import serve
from askance.cli.simulate import simulate
from askance.cli.suggest import suggest
from askance.cli.worker import worker
from askance.errors import AskanceError

app = typer.Typer(
    help="Active learning that does not take its oracle on trust.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (serve, worker, simulate, suggest, audit, key, backup, restore):
    app.command()(command)
app.add_typer(connect.app, name="connect")


def main() -> None:
    try:
        app(prog_name="askance")
    except AskanceError as error:
        sys.exit(f"Error: {error}")
