"""`askance connect`: label a session in another tool."""

from typing import Annotated

import typer

app = typer.Typer(help="Label a session in another tool.", no_args_is_help=True)


@app.command("label-studio")
def label_studio(
    session: Annotated[str, typer.Argument(help="The id of the session.")],
    token: Annotated[
        str,
        typer.Option(envvar="LABEL_STUDIO_API_KEY", help="A personal or legacy access token."),
    ],
    label_studio_url: Annotated[
        str, typer.Option(envvar="LABEL_STUDIO_URL", help="Where Label Studio runs.")
    ] = "http://localhost:8080",
    url: Annotated[
        str | None,
        typer.Option(envvar="ASKANCE_URL", help="Where Askance runs. The key is ASKANCE_KEY."),
    ] = None,
    open_tasks: Annotated[
        int | None,
        typer.Option(min=1, max=1000, help="Tasks to keep waiting; by default 4 per annotator."),
    ] = None,
    interval: Annotated[float, typer.Option(min=0.05, help="Seconds between looks.")] = 1.0,
    once: Annotated[bool, typer.Option("--once", help="Sync once, then stop.")] = False,
) -> None:
    """Create a Label Studio project, keep it supplied with queries, and collect the answers."""
    import logging
    from contextlib import closing
    from threading import Event

    from askance.client import Client
    from askance.integrations.label_studio import Bridge, LabelStudio

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("askance").setLevel(logging.INFO)
    with Client(url) as client, closing(LabelStudio(label_studio_url, token)) as studio:
        bridge = Bridge(client, studio, session, open_tasks)
        typer.echo(f"Label at {studio.url}/projects/{bridge.project}/data")
        if once:
            bridge.sync()
        else:
            bridge.run(Event(), interval)
