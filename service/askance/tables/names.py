"""What a column's name says about it."""

import re

_LABELS = {"label", "labels", "class", "target", "outcome", "diagnosis", "truth"}
_TEXTS = {
    "text", "comment", "comments", "description", "note", "notes", "review", "message",
    "sentence", "title", "body", "abstract", "summary", "utterance", "tweet", "question",
}  # fmt: skip
_HEADINGS = _TEXTS | {"feedback", "content", "response", "answer", "query", "prompt", "headline"}
_GUESS = re.compile(r"llm|(chat)?gpt\w*|suggest(ion|ed)|pred(iction|icted)?|prelabel")
_ID = re.compile(
    r"(.* )?(id|uuid|guid|uid|mrn)|id .*|index|idx|row|unnamed \d+|index level \d+"
    r"|(row|case|record|patient|sample|subject|serial|customer|account) ?(id|no|nr|num|number)"
)


def words(name: str) -> list[str]:
    """The words of sample_id, SampleID or "Sample id", in lower case."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+", spaced.lower())


def names_an_id(name: str) -> bool:
    return _ID.fullmatch(" ".join(words(name))) is not None


def names_a_label(name: str) -> bool:
    return " ".join(words(name)) in _LABELS


def names_a_guess(name: str) -> bool:
    """Whether the name suggests a model's label, as `gpt4_label` and `predicted` do."""
    return any(map(_GUESS.fullmatch, words(name)))


def names_a_recoding(name: str, label_column: str) -> bool:
    """Whether the name suggests the label in another form, as `diagnosis_code` does."""
    return not {*_LABELS, "code", "encoded", "result", *words(label_column)}.isdisjoint(words(name))


def names_text(name: str) -> bool:
    return not _TEXTS.isdisjoint(words(name)[-1:])


def is_usual_name(cell: str) -> bool:
    """Whether a cell is far likelier to name a column than to be a value."""
    return cell.lower() in ("id", "name", "text", "label", "class")


def could_be_name(cell: str) -> bool:
    """Whether a cell is a few words with no full stop, unlike a sentence, a link or a file name."""
    unspaced = len(re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff]", cell))
    return len(cell.split()) + unspaced // 2 <= 3 and not re.search(r"[.!?,。]|://", cell)


def names_a_column(cell: str) -> bool:
    """Whether a cell above some texts is their column's name, as `review` and `body_en` are."""
    if not could_be_name(cell):
        return False
    single = " " not in cell and not _HEADINGS.isdisjoint(words(cell.removesuffix("s")))
    return single or is_usual_name(cell) or "_" in cell or words(cell)[-1:] == ["text"]


def names_a_variable(name: str) -> bool:
    """Whether the name is one that made-up features get, such as x or f2."""
    return (
        re.fullmatch(r"([a-z]|feature|value|score|time)( ?\d+)?", " ".join(words(name))) is not None
    )
