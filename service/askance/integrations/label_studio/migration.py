"""Bringing a project up to date whose tasks show the row in a `Table` tag, ten columns a page."""

from askance.integrations.label_studio import layout
from askance.integrations.label_studio.api import LabelStudio
from askance.schemas.sessions import Guide

TABLE_TAG = '<Table name="row" value="$row"/>'


def migrate(studio: LabelStudio, project: int, guide: Guide) -> None:
    """The config changes last, so that a start that is cut off does the rest next time."""
    config = studio.label_config(project)
    if TABLE_TAG not in config:
        return
    for task, data in studio.task_data(project).items():
        if isinstance(data.get("row"), dict):
            studio.change_task(task, {**data, "row": layout.lines(data["row"], guide)})
    studio.change_project(project, {"label_config": config.replace(TABLE_TAG, layout.ROW_TAG)})
