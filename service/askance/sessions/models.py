"""The model at a session's latest position: its predictions, and the files made from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from askance import learning, tables
from askance.datasets import catalogue, embedding_jobs, embeddings
from askance.errors import Conflict, InvalidInput, listed
from askance.learning.calibration import sharpened
from askance.schemas.base import Values
from askance.schemas.results import Prediction
from askance.service import Service
from askance.sessions import journal
from askance.sessions.runtime.loaded import LoadedSession
from askance.state.corpus import Corpus, Indices, InterimCorpus
from askance.state.session import SessionState
from askance.store import sessions

ROWS_AT_ONCE = 20_000
NOTHING_TO_LEARN = (
    "No column of this dataset can be learned from, so there is no model: no suggestions, "
    "no predictions and no curve. People can still label every row."
)
NOT_YET_EMBEDDED = (
    "The images are still being embedded. Suggestions and the curve begin when that is done; "
    "people can label meanwhile."
)


def why_no_model(state: SessionState) -> str:
    return NOT_YET_EMBEDDED if state.final_corpus.can_be_learned_from else NOTHING_TO_LEARN


def wait_for_embeddings(service: Service, session_id: str) -> None:
    """What is taken out of a session must not depend on how far the embedding had come."""
    with service.store.read() as db:
        dataset_id = sessions.get(db, session_id).dataset_id
    embedding_jobs.wait(service, dataset_id)


@dataclass(frozen=True)
class Snapshot:
    """A session's model, safe to use after its lock is let go."""

    corpus: Corpus
    recipe: learning.Recipe
    training: learning.Labels
    names: list[str]
    """Class names by code."""
    order: list[int]
    """Class codes in the order that the session lists them."""
    model: Callable[[], learning.Model]
    sharpness: float
    """The power that calibrates its probabilities on the dataset's rows."""

    @classmethod
    def of(cls, session: LoadedSession) -> "Snapshot":
        state, model = session.state, session.learners.model_now()
        training = state.labels.training(state.labels.version)
        order = [state.classes.codes[name] for name in state.settings.classes]
        names = state.classes.names[:]
        return cls(state.corpus, state.recipe(), training, names, order, model, state.sharpness)

    @property
    def has_model(self) -> bool:
        """With no labels it is slow: only a fit shows whether the priors say anything."""
        return self.corpus.can_be_learned_from and bool(
            len(self.training) or (self.recipe.priors and self.model().is_informed)
        )

    @property
    def sharpness_on_new_rows(self) -> float:
        """Suggestions from elsewhere are part of what was calibrated, and new rows have none."""
        return self.sharpness if self.recipe.priors.suggestions is None else 1.0

    def classify(self, rows: Indices) -> tuple[Indices, learning.Probabilities]:
        """The predicted class of each of the dataset's `rows`, and its probability."""
        model, features = self.model(), self.corpus.features()
        predicted, confidence = np.empty(len(rows), np.int64), np.empty(len(rows))
        for start in range(0, len(rows), ROWS_AT_ONCE):
            run = slice(start, start + ROWS_AT_ONCE)
            probabilities = sharpened(model.row_probabilities(features, rows[run]), self.sharpness)
            predicted[run], confidence[run] = model.decide(probabilities), probabilities.max(axis=1)
        return predicted, confidence


def trained(service: Service, session_id: str) -> Snapshot:
    snapshot = journal.read(service, session_id, Snapshot.of)
    while isinstance(snapshot.corpus, InterimCorpus):
        wait_for_embeddings(service, session_id)
        snapshot = journal.read(service, session_id, Snapshot.of)
    if not snapshot.corpus.can_be_learned_from:
        raise Conflict(NOTHING_TO_LEARN)
    if not snapshot.has_model:
        raise Conflict("The session has no labels yet, so it has no model. Answer a query first.")
    return snapshot


def predict(service: Service, session_id: str, rows: list[Values]) -> Iterator[Prediction]:
    snapshot = trained(service, session_id)
    if not rows:
        return
    table, names, model = snapshot.corpus.table, snapshot.names, snapshot.model()
    check_keys(rows, table)
    values = tables.from_records(rows, table.columns)
    vectors = {}
    if snapshot.corpus.features().embedded:
        dataset = catalogue.get(service, snapshot.corpus.dataset_id)
        vectors = embeddings.of_rows(service.store, dataset, values)
    matrix = snapshot.corpus.features().encode(values, vectors)
    probabilities = sharpened(model.probabilities(matrix), snapshot.sharpness_on_new_rows)
    listed_names = [names[code] for code in snapshot.order]
    for code, row in zip(model.decide(probabilities), probabilities, strict=True):
        chances = dict(zip(listed_names, row[snapshot.order].tolist(), strict=True))
        yield Prediction(label=names[code], probabilities=chances)


def check_keys(rows: list[Values], table: tables.Table) -> None:
    """A misspelt column would otherwise pass for an empty cell."""
    columns = [column.name for column in table.columns]
    sent = {name for row in rows for name in row}
    if unknown := sent - {*columns, table.id_column, table.label_column}:
        raise InvalidInput(
            f"The dataset has no column {listed(sorted(unknown))}. Use: {listed(columns, 100)}."
        )


def model_file(service: Service, session_id: str) -> bytes:
    snapshot = trained(service, session_id)
    features = snapshot.corpus.features()
    return learning.export_model(
        snapshot.recipe, features, snapshot.training, snapshot.names, snapshot.sharpness_on_new_rows
    )
