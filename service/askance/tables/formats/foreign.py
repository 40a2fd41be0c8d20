"""Formats that are not read, and are refused by name rather than misread as text."""

import re

from askance.errors import InvalidInput

FORMATS = "Send CSV, TSV, xlsx, JSON Lines or Parquet, or images in a zip."

_CONTROL = r"[\x01-\x08\x0e-\x19]"
_BINARY = {
    rb"7z\xbc\xaf": "a 7z archive",
    rb"Rar!\x1a": "a RAR archive",
    rb"\x1f\x9d": "a Unix .Z archive",
    rb"%PDF-": "a PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP": "an image",
    rb"RIFF....(WAVE|AVI )|ID3[\x02-\x04]|fLaC\0|OggS\0|\0\0..ftyp": "a recording or a photo",
    rb"\$FL[23]@": "an SPSS data file",
    rb"<stata_dta>|[\x6e-\x73][\x01\x02]\x01\0": "a Stata data file",
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}": "a SAS data file",
    rb"RD[XA][23]\n|X\n\0\0\0[\x02\x03]": "an R data file",
    rb"MATLAB \d\.\d MAT": "a MATLAB data file",
    rb"SQLite format 3\0": "an SQLite database",
    rb".{8}DUCK[\0-\xff]\0": "a DuckDB database",
    rb"\0\x01\0\0Standard (Jet|ACE)": "an Access database",
    rb"\x89HDF": "an HDF5 file",
    rb"\x93NUMPY": "a NumPy array",
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"ARROW1\0|FEA1\0|\xff{4}..\0\0": "an Arrow or Feather file",
    rb"Obj\x01": "an Avro file",
    rb"ORC[\0-\x08\x0a\x0e-\x1f].{0,20}\0": "an ORC file",
}
_TEXT = {
    r"(?i)\s*<(!doctype|html|\?xml|table\b)": "a web page or XML",
    r"\{\\rtf": "an RTF document",
    r'([^"\n]*\n){0,10}(\d+\. *)?TY  - .*\n+[A-Z][A-Z\d]  -': "a RIS bibliography",
    r"\s*PMID- *\d": "a PubMed (MEDLINE) bibliography",
    r"\s*%0 .*\n%[A-Z\d] ": "an EndNote bibliography",
    r"FN .*\nVR \d": "a Web of Science bibliography",
    r'(?i)([^"\n]*\n){0,20}@(article|book|in[a-z]+|misc|[a-z]*thesis|comment|string)\{\S': "BibTeX",
    r"(?i)\s*(%.*\s*)*+(@relation\s.*\s*(%.*\s*)*+(@attribute|$))": "Weka's ARFF",
    r"(#.*\n)*+([+-]?[\d.,]+( +(qid|\d+):[\d.eE+-]+)+ *\n){2}": "in LIBSVM's format",
    r"(__label__\S+ .*\n){2}": "in fastText's format",
    r"(#.*\n)*# (sent_id|text) = .*\n(#.*\n)*1\S*\t|-DOCSTART-": "in a CoNLL format",
    r">\S.*\n[A-Z]{30,}\n": "in the FASTA format",
    r"(--.*\s*|/\*.*\s*)*+(CREATE TABLE|INSERT INTO|DROP TABLE|PRAGMA \w+=)": "an SQL dump",
    r"(---\n)?- \w+: .*\n +\w+:": "YAML",
    r"\s*\|.*\| *\n\| *:?--+[-: |]*\n": "a Markdown table",
    r'\s*\[\s*"([^"\\]|\\.)*+"\s*(,\s*"|\]\s*$)': "a JSON list of strings",
    r"version https://git-lfs\S+\n": "a Git LFS pointer, without the data",
}


def refuse_binary(opening: bytes) -> None:
    for pattern, what in _BINARY.items():
        if re.match(pattern, opening, re.DOTALL):
            raise refusal(what)


def refuse_text(opening: str) -> None:
    controls = len(re.findall(_CONTROL, start := opening[:4096]))
    if controls > 2 + len(start) / 100 and re.match(f".*{_CONTROL}", start):
        raise InvalidInput(f"The file is not text. {FORMATS}")
    for pattern, what in _TEXT.items():
        if re.match(pattern, opening):
            raise refusal(what)


def refusal(what: str) -> InvalidInput:
    return InvalidInput(f"The file is {what}, which Askance does not read. {FORMATS}")
