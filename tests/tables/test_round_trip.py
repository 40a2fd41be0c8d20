"""Any table, exported in any format and uploaded again, has the same cells, ids and labels."""

import csv
import io
import json
import os

from hypothesis import HealthCheck, assume, given, note, settings
from hypothesis import strategies as st

from askance.errors import InvalidInput
from support.files import export, records, upload
from support.servers import client_of

AWKWARD = [
    "", " ", "a", "A ", "NA", "nan", "=1", "'=1", "''-", "@x", "+ve", "- a", "\t=", '"', 'a"b',
    "a,b", "a;b;c", "a\tb", "a|b", "x\ny", "x\r\ny", "é", "e\u0301", "Total", "```", "# x", "[]",
    "sep=;", "['a']", "_x000D_", "\x01", '{"a": 1}', "label", "true", "007", "1,5", "kg",
    "\ufeffx", "<r>x</r>",
]  # fmt: skip
WORDS = st.sampled_from(AWKWARD) | st.text(st.characters(codec="utf-8"), max_size=6)
NUMBERS = st.floats() | st.integers() | st.sampled_from(["1.50", "1e3", "+5", "NA", "(3)", "1,234"])
KINDS = [
    WORDS,
    NUMBERS,
    NUMBERS | WORDS,
    st.booleans(),
    st.integers(-2000, 2000).map("${:,}".format),
    st.dates().map(str),
    st.datetimes().map(str) | st.just("2024-02-02T10:00:00+02:00"),
    st.lists(st.floats(-1e9, 1e9), min_size=2, max_size=2),
]
NAMES = st.sampled_from(["x", "text", "id", "row_id", "source", "notes", "date", "Label"]) | WORDS


@st.composite
def tables(draw):
    """A file, and the options to read it with."""
    rows = draw(st.integers(1, 5))

    def cells(kind, **more):
        return draw(st.lists(kind, min_size=rows, max_size=rows, **more))

    names = draw(st.lists(NAMES, min_size=1, max_size=3, unique=True))
    columns = {name: cells(draw(st.sampled_from(KINDS)) | st.none()) for name in names}
    options = {"header_row": 1}
    if draw(st.booleans()):
        columns["key"], options["id_column"] = cells(WORDS | st.integers(), unique=True), "key"
    if draw(st.booleans()):
        columns["kind"], options["label_column"] = cells(draw(st.sampled_from(KINDS[:4]))), "kind"
    lines = list(zip(*columns.values(), strict=True))
    if draw(st.booleans()):
        return "\n".join(json.dumps(dict(zip(columns, row, strict=True))) for row in lines), options
    out = io.StringIO()
    csv.writer(out).writerows([list(columns), *lines])
    return out.getvalue(), options | {"separator": "comma"}


def test_any_table_reads_back_from_any_export(server):
    @settings(
        max_examples=int(os.environ.get("ASKANCE_TEST_EXAMPLES", 25)),
        suppress_health_check=list(HealthCheck),
    )
    @given(tables())
    def check(table):
        note(ascii(table))
        try:
            dataset = upload(client, table[0], **table[1])
        except InvalidInput:
            assume(False)
        same = {"label_column": dataset.label_column, "id_column": dataset.id_column}
        own = [column.name for column in dataset.columns]
        shown = [column.name for column in dataset.columns if column.use != "ignore"]
        source = "askance_source" if "source" in map(str.casefold, own) else "source"
        sources = [row[source] for row in records(export(client, dataset, "jsonl"), "jsonl")]
        for format in ("csv", "xlsx", "jsonl", "parquet"):
            content = export(client, dataset, format)
            again = upload(client, content, **same)
            pairs = zip(*map(client.datasets.rows, (dataset.id, again.id)), strict=True)
            for (old, new), source in zip(pairs, sources, strict=True):
                assert (new.id, new.values) == (old.id, old.values)
                assert new.label == old.label or (old.label, source) == (None, "copy")
            assert [c.name for c in again.columns if c.use != "ignore"] == shown
            assert [c.name for c in again.columns][: len(own)] == own
            if format == "parquet":
                twice = records(export(client, again, format), format)
                for first, second in zip(records(content, format), twice, strict=True):
                    assert [second[name] for name in own] == [first[name] for name in own]

    with client_of(server) as client:
        check()
