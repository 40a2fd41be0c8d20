"""A file as people save it gives the same table as a clean one."""

import io
import json
import unicodedata
from datetime import date, datetime
from decimal import Decimal

import pyarrow as pa
import pytest
import xlsxwriter

from askance.errors import InvalidInput
from support.files import contents, jsonl, parquet, read, uses, xlsx

HEADER = ["id", "town", "weight", "seen", "label"]
ROWS = [
    ["007", "Köln", 71.5, "2024-01-15", "benign"],
    ["008", "Zürich", 1280.25, "2024-02-03", "NA"],
    ["009", "Köln", None, "2024-03-28", None],
    ["010", "Málaga", -6, "2023-12-01", "benign"],
]
DATED = [[*row[:3], date.fromisoformat(row[3]), row[4]] for row in ROWS]
CLEAN = """\
id,town,weight,seen,label
007,Köln,71.5,2024-01-15,benign
008,Zürich,1280.25,2024-02-03,NA
009,Köln,,2024-03-28,
010,Málaga,-6,2023-12-01,benign
"""
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
LINES = jsonl(HEADER, ROWS)

VARIANTS = {
    "bom and crlf": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "spaces after commas": CLEAN.replace(",", ", "),
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "separator line": "sep=;\n" + CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "thousands points": GERMAN.replace("1280", "1.280"),
    "thousands spaces": GERMAN.replace("1280", "1\N{NO-BREAK SPACE}280"),
    "thousands commas": CLEAN.replace("1280.25", '"1,280.25"'),
    "accountant's minus": CLEAN.replace("-6", "(6)"),
    "typographer's minus": CLEAN.replace("-6", "\N{MINUS SIGN}6"),
    "wide digits": CLEAN.replace("71.5", "\uff17\uff11\uff0e\uff15"),
    "missing marker": CLEAN.replace(",,", ",n/a,"),
    "cp1252": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "title": "Clinic export,,,,\n,,,,\n" + CLEAN,
    "export details": "# Exported: 2024-05-01\n# By: the lab, floor 2\n" + CLEAN,
    "group names": "Patient,,Visit,,\n" + CLEAN,
    "units": CLEAN.replace("label\n", "label\n,,kg,,\n"),
    "empty rows": CLEAN.replace("NA\n", "NA\n\n  \n,,,,\n") + ",,,,\n\n",
    "spare separators": CLEAN.replace("\n", ",\n"),
    "totals": CLEAN + "Total,,1345.75,,\n",
    "header again": CLEAN.replace("009", ",".join(HEADER) + "\n009"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "label spelling": CLEAN.replace("01,benign", "01, Benign "),
    "category spelling": CLEAN.replace("009,Köln", "009,KÖLN"),
    "json lines": LINES,
    "json with gaps": "// exported\n"
    + LINES.replace(', "label": null', "").replace("\n", "\r\n\n"),
    "json numbers as text": LINES.replace("71.5", '"71.5"'),
    "json array": json.dumps([json.loads(line) for line in LINES.splitlines()], indent=2),
    "xlsx": xlsx(data=[HEADER, *DATED]),
    "xlsx dates as text": xlsx(data=[HEADER, *ROWS]),
    "xlsx title and margin": xlsx(data=[["Clinic export"], [], HEADER, *DATED], top=2, left=1),
    "xlsx notes first": xlsx(notes=[["Read me"], ["Weights in kg"]], data=[HEADER, *DATED]),
    "parquet": parquet(pa.table(list(map(list, zip(*DATED, strict=True))), names=HEADER)),
}


def test_the_clean_file():
    table = read(CLEAN, label_column="label")
    assert table.ids.to_pylist() == ["007", "008", "009", "010"]
    assert table.labels.to_pylist() == ["benign", "NA", None, "benign"]
    assert [column.type for column in table.columns] == ["categorical", "numeric", "date"]
    assert table.records([1, 2]) == [
        {"town": "Zürich", "weight": 1280.25, "seen": "2024-02-03"},
        {"town": "Köln", "weight": None, "seen": "2024-03-28"},
    ]


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("options", [{}, {"label_column": "label"}], ids=["bare", "labelled"])
def test_a_variant_reads_as_the_clean_file(name, options):
    assert contents(read(VARIANTS[name], **options)) == contents(read(CLEAN, **options))


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("decimal commas", "comma as the decimal mark in: weight"),
        ("cp1252", "Read the text as windows-125"),
        ("title", '"Clinic export"'),
        ("units", "line 2 as a row of units"),
        ("totals", "line 6 as a row of totals"),
        ("label spelling", '"Benign" is "benign"'),
        ("missing marker", '"n/a" as an empty cell in: weight'),
        ("xlsx notes first", 'sheet "data"'),
    ],
)
def test_the_notes_say_what_was_assumed(name, said):
    assert said in " ".join(read(VARIANTS[name], label_column="label").notes)


@pytest.mark.parametrize(
    ("content", "values"),
    [
        ("1,2.5\n3,4\n", {"column_1": [1, 3], "column_2": [2.5, 4]}),
        ("1  2 3\n 4 5 7\n", {"column_1": [1, 4], "column_2": [2, 5], "column_3": [3, 7]}),
        ("sun,hot\nsun,mild\n", {"column_1": ["sun", "sun"], "column_2": ["hot", "mild"]}),
        ("land,2019,2020\nDE,1.5,2\n", {"land": ["DE"], "2019": [1.5], "2020": [2]}),
        ("0,1,2\n5,3,4\n", {"0": [5], "1": [3], "2": [4]}),
        ("x\n1,5\n2,5\n", {"x": [1.5, 2.5]}),
        ("text\nhi, there\nyes, ok\n", {"text": ["hi, there", "yes, ok"]}),
        ("x,x,\n1,2,3\n", {"x": [1], "x_2": [2], "column_3": [3]}),
        ('a\tb\n"Hi" she said\t1\n5" disk\t2\n', {"a": ['"Hi" she said', '5" disk'], "b": [1, 2]}),
        ('a,b\n"x\ny, ""z""",1\n', {"a": ['x\ny, "z"'], "b": [1]}),
        ('{"a": {"b": 1}, "c": true}\n{"c": false}', {"a.b": [1, None], "c": ["true", "false"]}),
    ],
)
def test_headers_and_cells(content, values):
    assert read(content).values.to_pydict() == values


def test_options_settle_the_layout():
    doubtful = "Pancreas, liver\nx,y\n1,2\n3,4\n"
    with pytest.raises(InvalidInput, match="header_row=1 or header_row=2"):
        read(doubtful)
    assert read(doubtful, header_row=2).values.to_pydict() == {"x": [1, 3], "y": [2, 4]}
    assert len(read("a,b\nc,d\n", header_row=0)) == 2
    assert read("a;b,c\nx;y,z\n", separator="comma").values.column_names == ["a;b", "c"]
    assert read("a,b\nЖ,1\n".encode("koi8-r"), encoding="koi8-r").values["a"].to_pylist() == ["Ж"]


@pytest.mark.parametrize("name", ["3", "column_3", "last"])
def test_a_headerless_file_names_its_label_by_position(name):
    assert read("1,5,a\n4,2,b\n", label_column=name).classes == ["a", "b"]


def test_a_sheet_can_be_chosen():
    book = xlsx(first=[["x", "y"], [1, 2]], second=[["x", "y"], [3, 4]])
    assert read(book).records([0]) == [{"x": 1, "y": 2}]
    assert read(book, sheet="Second").records([0]) == [{"x": 3, "y": 4}]
    with pytest.raises(InvalidInput, match="first, second"):
        read(book, sheet="third")


def test_a_workbook_names_its_own_rows():
    book = xlsx(data=[["x", "y"], [1, 1], [2, 1], ["oops", 1]], top=3, left=2)
    with pytest.raises(InvalidInput, match='"oops" in row 7'):
        read(book)


def test_a_merged_cell_counts_in_each_of_its_rows():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write_row(1, 1, ["x", "label"])
        sheet.write_column(2, 1, [5, 3, 8])
        sheet.merge_range(2, 2, 3, 2, "a")
    assert read(out.getvalue(), label_column="label").labels.to_pylist() == ["a", "a", None]


def test_a_real_number_beside_decimal_commas_is_not_read_as_thousands():
    with pytest.raises(InvalidInput, match="decimal mark"):
        read(xlsx(data=[["x", "y"], [1.234, 1], ["2,5", 1], ["3,5", 1]]))


def test_parquet_types():
    columns = {
        "id": [2**60 + 1, 2**60 + 2],
        "kind": pa.array(["a", None]).dictionary_encode(),
        "price": [Decimal("1.50"), None],
        "when": pa.array([datetime(2024, 1, 1, 12), None], pa.timestamp("ns", "Europe/Paris")),
        "vector": [[0.5, 1.0], None],
        "lab": [{"crp": 4}, None],
        "blob": [b"\xff", None],
        "label": [1.0, float("nan")],
    }
    table = read(parquet(pa.table(columns)), label_column="label")
    first = {
        "kind": "a",
        "price": 1.5,
        "when": "2024-01-01T12:00:00",
        "vector": [0.5, 1],
        "lab.crp": 4,
    }
    assert table.records([0, 1]) == [first, dict.fromkeys(first)]
    assert table.ids.to_pylist() == [str(2**60 + 1), str(2**60 + 2)]
    assert table.labels.to_pylist() == ["1", None]
    assert 'Left out column "blob"' in table.notes[0]


@pytest.mark.parametrize(
    ("name", "label", "shape", "classes"),
    [
        ("Debernardi et al 2020 data.csv", "diagnosis", (590, 13), ["1", "2", "3"]),
        ("fetal_health.csv", "fetal_health", (2126, 21), ["1.0", "2.0", "3.0"]),
        (
            "Maternal Health Risk Data Set.csv",
            "RiskLevel",
            (1014, 6),
            ["high risk", "low risk", "mid risk"],
        ),
        ("winequality-red.csv", "quality", (1599, 11), list("345678")),
        ("dermatology.data", "35", (366, 34), list("123456")),
    ],
)
def test_published_files(shared_data, name, label, shape, classes):
    table = read((shared_data / "as-published" / name).read_bytes(), label_column=label)
    assert (table.values.shape, table.classes) == (shape, classes)
    aside = {name: use for name, use in uses(table).items() if use != "learn"}
    if label == "diagnosis":
        assert aside == {
            "sample_id": "show",
            "stage": "ignore",
            "benign_sample_diagnosis": "ignore",
        }
    else:
        assert not aside
        assert {column.type for column in table.columns} == {"numeric"}
