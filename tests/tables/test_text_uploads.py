"""Text files whose quotes, commas and extra rows could be taken for what they are not."""

import pytest

from askance.errors import InvalidInput
from support.files import cells, csv, labels, upload, xlsx

MESSAGES = [
    ["fine", "Meet me by the gate."],
    ["fine", '"Running late, he wrote'],
    ["junk", "You have won a cruise"],
    ["fine", 'The pipe is 3"'],
    ["junk", '"Act now"'],
    ["fine", '"No" is all she said'],
]
TEXTS = [
    "The lamp arrived broken.",
    "Thanks, that solved it.",
    "Please, call me back.",
    "Well, I paid 1,200 euros; why?",
    "Sadly, nobody came.",
]


def lines(rows, separator):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize("separator", "\t|")
@pytest.mark.parametrize(
    "rows",
    [MESSAGES, MESSAGES[:3] * 2, MESSAGES[:1] * 5000 + MESSAGES],
    ids=["closed", "open", "late"],
)
def test_quotes_that_wrap_no_cell_are_text(client, rows, separator):
    dataset = upload(client, lines(rows, separator), label_column="1")
    assert cells(client, dataset) == [[text] for _, text in rows]


def test_a_first_row_whose_class_is_rare_is_no_header(client):
    assert upload(client, lines(MESSAGES[2:4], "\t"), label_column="1").rows == 2


def test_a_title_above_spaced_cells_is_no_text(client):
    dataset = upload(client, "Report for May\nguest, town, room\nAnn, Lyon, A\nBo, Graz, B\n")
    assert cells(client, dataset) == [["Ann", "Lyon", "A"], ["Bo", "Graz", "B"]]


def test_a_quoted_line_break_between_tabs_is_one_cell(client):
    dataset = upload(client, 'kind\ttext\na\t"One\nand ""two"""\nb\tThree\n', label_column="kind")
    assert cells(client, dataset) == [['One\nand "two"'], ["Three"]]


def test_quotes_that_may_swallow_rows_of_a_csv_are_refused_until_settled(client):
    table = 'n,text\n5,Hello\n7,"Running late\n9,You have won\n4,The pipe is 3"\n'
    with pytest.raises(InvalidInput, match="line 3 is closed only in line 5"):
        upload(client, table)
    assert upload(client, table, quotes="text").rows == 4
    assert upload(client, table, quotes="wrap").rows == 2
    assert upload(client, 'n,text\n5,"Hello\nagain, Sir"\n7,Bye\n').rows == 2


@pytest.mark.parametrize(
    "texts",
    [
        TEXTS,
        [TEXTS[0], "It works again.", "Nobody came."],
        [TEXTS[1], TEXTS[2], TEXTS[4]],
        ["Great", "broke after a week", "would buy again", "too small,sent it back"],
        ['"Never again', "a tab\tin the text", 'fits a 15" screen', "slow, but fine", "all good"],
        ["配送が遅れました。", "箱が濡れていました。", "二重に請求されました。"],
        ["call_0001.wav", "call_0002.wav", "call_0003.wav"],
    ],
    ids=["commas", "plain", "one comma each", "short first", "quotes", "unspaced", "file names"],
)
def test_one_text_a_line(client, texts):
    assert cells(client, upload(client, "\n\n".join(texts))) == [[text] for text in texts]


@pytest.mark.parametrize("name", ["text", "Reviews", "body_en"])
def test_a_name_above_texts_is_a_header(client, name):
    dataset = upload(client, "\n".join([name, *TEXTS]))
    assert ([column.name for column in dataset.columns], dataset.rows) == ([name], 5)


def test_a_sheet_of_texts_keeps_its_first(client):
    assert upload(client, xlsx(data=[[text] for text in TEXTS])).rows == 5


@pytest.mark.parametrize(
    "table",
    [
        '"n,text,label"\n"1,""Late, again"",a"\n"2,Fine,b"\n',
        '"n;weight"\n"1;2,5"\n"2;3,5"\n',
        '"n,text,label";;\n"1,Late,a";;\n"2,Fine,b";;\n',
        '"1,5,a"\n"2,7,b"\n"3,4,b"\n',
        'n,text,label\n"1,""Late, again"",a"\n"2,""Fine, too"",b"\n',
    ],
)
def test_lines_wrapped_in_quotes_are_refused_for_that(client, table):
    with pytest.raises(InvalidInput, match="wrapped in one pair of quotes"):
        upload(client, table)


NAMES = ["StartDate", "Progress", "Q1", "Q2"]
QUESTIONS = ["Start Date", "Progress", "Would you come back?", "Why?"]
IMPORT_IDS = [f'"{{""ImportId"":""{name}""}}"' for name in NAMES]
RESPONSE = ["2025-06-01 09:30:00", "100", "yes", "The rooms were quiet."]
SURVEYS = {
    "qualtrics": lines([NAMES, QUESTIONS, IMPORT_IDS, RESPONSE], ","),
    "qualtrics tsv": lines([NAMES, QUESTIONS, IMPORT_IDS, RESPONSE], "\t").encode("utf-16"),
    "qualtrics sheet": xlsx(data=[NAMES, QUESTIONS, RESPONSE]),
    "surveymonkey": "Respondent ID,Q1,Which rooms?,,Q2\n,Response,Single,Double,"
    "Open-Ended Response\n118,yes,Single,,The rooms were quiet.\n",
}


@pytest.mark.parametrize("name", SURVEYS)
def test_a_surveys_extra_headers_are_no_rows(client, name):
    dataset = upload(client, SURVEYS[name], label_column="Q1")
    assert (dataset.rows, dataset.classes) == (1, ["yes"])
    assert upload(client, SURVEYS[name]).rows == 1


ROWS = [[n * 7 % 101, n * 3 % 17 + 0.5, "ab"[n % 2]] for n in range(12_000)]
SPARE = [[*row, ""] for row in ROWS]
REMARKS = {
    "spare column": lambda: csv("x,y,label,", [*SPARE, ["", "", "", "checked in May"]]),
    "named column": lambda: csv("x,y,label,note", [*SPARE, ["", "", "", "checked in May"]]),
    "past the last column": lambda: csv("x,y,label", [*ROWS, [], ["", "", "", "checked"]]),
    "below numbers": lambda: csv("x,y,label", [*ROWS, ["Source: the lab", "", ""]]),
    "short line": lambda: csv("x,y,label", [*ROWS, [], ["Source: the lab"]]),
    "below the labels": lambda: csv("x,y,label", [*ROWS, ["", "", "checked by the lab"]]),
    "sheet": lambda: xlsx(data=[["x", "y", "label"], *ROWS, [], *[[None] * 5 + ["ok"]] * 7]),
}


@pytest.mark.parametrize("name", REMARKS)
def test_a_remark_below_the_table_is_skipped(client, name):
    dataset = upload(client, REMARKS[name](), label_column="label")
    assert (dataset.rows, dataset.labelled) == (12_000, 12_000)
    assert [column.name for column in dataset.columns if column.use == "learn"] == ["x", "y"]
    assert any("as a remark" in note for note in dataset.notes)


def test_a_short_line_amid_the_rows_is_no_remark(client):
    with pytest.raises(InvalidInput, match="line 4 has 1 cells"):
        upload(client, "text,label\nIt came late,a\n\nIt was wet\nIt broke,b\n")


def test_one_unfinished_row_hides_no_column(client):
    dataset = upload(client, csv("x,y,label", [*ROWS, [5, "", ""]]), label_column="label")
    assert (dataset.rows, [column.use for column in dataset.columns]) == (12_001, ["learn"] * 2)


def test_a_last_text_with_no_label_is_no_remark(client):
    table = "text,label\nIt came late,a\nIt was wet,b\nIt broke,a\n\nIt never came,\n"
    assert labels(client, upload(client, table, label_column="label")) == ["a", "b", "a", None]


@pytest.mark.parametrize("column", ["1", "column_1"])
def test_naming_a_label_column_does_not_split_texts(client, column):
    texts = [*TEXTS, "No, it was late.", "Yes, twice."]
    with pytest.raises(InvalidInput, match="only the columns column_1"):
        upload(client, "\n".join(texts), label_column=column)


def test_a_numbered_column_of_a_file_with_a_header_is_explained(client):
    table = "billing,charged twice\ndelivery,wet box\nother,hello\n"
    with pytest.raises(InvalidInput, match="send header_row=0"):
        upload(client, table, label_column="column_1")
    assert upload(client, table, label_column="column_1", header_row=0).rows == 3
