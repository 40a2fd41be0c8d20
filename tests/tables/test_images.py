"""Zips of images as people make them, and the files that browsers get."""

import io
import unicodedata
import zipfile

import numpy as np
import pytest
from PIL import ExifTags, Image, PngImagePlugin

from askance import limits
from askance.errors import InvalidInput, TooLarge
from askance.tables import matching_rows, original_values, pictures
from support.files import contents, read, uses, xlsx, zipped
from support.images import encoded, swatch

FILES = {"café/2.png": swatch("red"), "café/10.png": swatch("green"), "thé/1.png": swatch("blue")}


class Unflagged(zipfile.ZipInfo):
    """A name in some encoding, without the flag that says UTF-8."""

    def _encodeFilenameFlags(self):
        return self.comment, self.flag_bits


def with_raw_names(files, encoding):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            member = Unflagged(name)
            member.comment = name.encode(encoding)
            archive.writestr(member, data)
    return out.getvalue()


def as_macos():
    files = {unicodedata.normalize("NFD", f"pets/{name}"): data for name, data in FILES.items()}
    forks = {"__MACOSX/" + "/._".join(name.rsplit("/", 1)): b"\0\5\26\7" for name in files}
    litter = {"pets/": b"", "pets/.DS_Store": b"\0", "pets/Icon\r": b""}
    return with_raw_names(litter | files | forks, "utf-8")


def as_windows():
    litter = {"café/": b"", "café/Thumbs.db": b"\xd0\xcf", "desktop.ini": b"[x]"}
    files = {name.replace("/", "\\"): data for name, data in (litter | FILES).items()}
    return with_raw_names(files, "cp850")


def as_linux():
    litter = {"thé/.ipynb_checkpoints/1.png": swatch(), "README.md": "x"}
    return zipped({f"./{name}": data for name, data in reversed((FILES | litter).items())})


def paths(table, name="image"):
    return original_values(table, "csv")[name].to_pylist()


def named(*names):
    return {name: swatch(number=n) for n, name in enumerate(names)}


@pytest.mark.parametrize("make", [as_macos, as_windows, as_linux])
def test_each_system_gives_the_same_table(make):
    table = read(make())
    assert contents(table) == contents(read(zipped(FILES)))
    assert table.labels.to_pylist() == ["café", "café", "thé"]
    assert not any("Left out" in note for note in table.notes)


def test_names_in_another_code_page_need_the_encoding():
    content = with_raw_names(named("кот/1.png", "пёс/2.png"), "cp866")
    assert "encoding=cp866" in read(content).notes[0]
    assert read(content, encoding="cp866").classes == ["кот", "пёс"]


@pytest.mark.parametrize(
    "classes",
    [
        {"1.png": None, "2.png": None},
        {"holiday/1.png": None, "holiday/2.png": None},
        {"p/cat/2019/1.png": "cat", "p/dog/2.png": "dog", "p/x.png": None},
        {"test/9.png": None, "train/cat/1.png": "cat", "valid/dog/2.png": "dog"},
        {"invalid/1.png": "invalid", "unlabelled/3.png": None, "valid/2.png": "valid"},
        {"0/1.png": "0", "01/2.png": "01"},
    ],
)
def test_which_folders_are_classes(classes):
    table = read(zipped(named(*classes)), exact_labels=True)
    assert dict(zip(paths(table), table.labels.to_pylist(), strict=True)) == classes


def test_folders_that_are_no_classes_stay_hidden():
    table = read(zipped(FILES), ignore_columns=["label"])
    assert (table.classes, uses(table)) == ([], {"image": "show", "label": "ignore"})


def test_the_owner_finds_an_image_by_its_path():
    table = read(zipped(FILES))
    assert table.files(list(matching_rows(table, "10.png", 0))) == [{"image": "café/10.png"}]


@pytest.mark.parametrize(
    "cells",
    [
        ("pics/b.png", "pics/a.png"),
        ("./set/pics/b.png", "A.PNG"),
        (r"C:\Users\me\pics\b.png", "/home/me/pics/a.png"),
        ("b", "a"),
    ],
)
def test_a_table_names_its_images(cells):
    text = f"file,age,label\n{cells[0]},3,dog\n{cells[1]},4,cat\n"
    files = named("set/pics/a.png", "set/pics/b.png")
    table, alone = read(zipped(files | {"set/list.csv": text})), read(zipped(files))
    assert table.values["file"].to_pylist() == alone.values["image"].to_pylist()[::-1]
    assert (paths(table, "file"), table.labels.to_pylist()) == (list(cells), ["dog", "cat"])
    assert uses(table) == {"file": "show", "age": "learn"}


def test_ids_name_images_and_those_left_over_get_rows():
    sheet = xlsx(Sheet1=[["id", "label"], [1, "cat"], [2, "dog"], [3, "dog"]])
    table = read(zipped(named("train/1.png", "train/2.png", "test/7.png") | {"t.xlsx": sheet}))
    assert table.ids.to_pylist() == ["1", "2", "3", "test/7.png"]
    assert paths(table) == ["train/1.png", "train/2.png", None, "test/7.png"]
    assert table.labels.to_pylist() == ["cat", "dog", "dog", None]
    assert any("lacks images" in note and note.endswith(": 3.") for note in table.notes)


def test_other_columns_of_file_names_are_hidden():
    text = "path,name,stem,mask\n" + "".join(
        f"{kind}/{kind}1.png,{kind}1.png,{kind}1,{kind}.tif\n" for kind in ("cat", "dog")
    )
    table = read(zipped(named("cat/cat1.png", "dog/dog1.png") | {"t.csv": text}))
    assert [list(record) for record in table.records([0, 1])] == [["path"], ["path"]]


def test_a_broken_image_is_named_and_left_out():
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 255, (64, 64), np.uint8))
    broken = {f"cut.{kind}": encoded(noise, kind)[:-900] for kind in ("jpeg", "png", "webp")}
    broken |= {"empty.png": b"", "page.jpg": b"<html>", "drawing.svg": b"<svg/>"}
    table = read(zipped(FILES | broken | {"misnamed.png": swatch(format="JPEG")}))
    assert len(table) == 4 and all(name in table.notes[0] for name in broken)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.heic": b"x"}, "No image in the zip can be read: a.heic"),
        (FILES | {"t.csv": "x,y\n1,2\n"}, 'No column of "t.csv" names the images'),
        (FILES | {"a.csv": "x", "b.csv": "x"}, "2 tables"),
        (named("a/1.png", "b/1.png") | {"t.csv": "file,x\n1.png,2\n"}, "could be any of"),
    ],
)
def test_refusals_name_the_cause(files, message):
    with pytest.raises(InvalidInput, match=message):
        read(zipped(files))


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("IMAGES", 2, "has 3 images"),
        ("IMAGE_BYTES", 50, 'png" has more than 50 bytes'),
        ("IMAGE_PIXELS", 63, 'png" has 8 x 8 pixels'),
        ("UPLOAD_PIXELS", 150, "pixels in all"),
        ("UNPACKED_BYTES", 150, "unpacks to more than"),
    ],
)
def test_a_limit_refuses_before_anything_is_decoded(monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    monkeypatch.setattr(pictures, "check", lambda data: pytest.fail("decoded"))
    with pytest.raises(TooLarge, match=message):
        read(zipped(FILES))


def shown(data, size=None):
    file, media_type = pictures.for_browser(data, size)
    image = Image.open(io.BytesIO(file))
    assert image.get_format_mimetype() == media_type in pictures.MEDIA_TYPES.values()
    return image


@pytest.mark.parametrize("format", pictures.FORMATS)
def test_every_format_is_shown_whole_and_small(format):
    data = swatch("blue", format=format, size=(64, 32))
    assert read(zipped({"a.png": data})).values["image"].null_count == 0
    assert (shown(data).size, shown(data, 16).size) == ((64, 32), (16, 8))
    assert shown(data).convert("RGB").getpixel((0, 0)) == pytest.approx((0, 0, 200), abs=5)


@pytest.mark.parametrize("format", ["PNG", "WEBP", "TIFF", "AVIF", "JPEG"])
def test_a_turned_photograph_is_shown_upright(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    data = encoded(Image.new("RGB", (64, 32)), format, exif=exif)
    assert shown(data, 32).size == (16, 32)
    assert shown(data).size == (32, 64)


@pytest.mark.filterwarnings("ignore:Corrupt EXIF")
@pytest.mark.parametrize("format", ["PNG", "WEBP", "JPEG"])
def test_damaged_exif_data_spoils_nothing(format):
    data = encoded(Image.new("RGB", (64, 32)), format, exif=b"Exif\0\0nonsense")
    assert (shown(data).size, shown(data, 32).size) == ((64, 32), (32, 16))


def test_a_deep_scan_is_not_black_and_transparency_stays():
    scan = Image.fromarray(np.array([[0, 4095]], np.uint16))
    for format in ("PNG", "TIFF"):
        assert shown(encoded(scan, format)).convert("L").getextrema() == (0, 255)
    assert shown(encoded(Image.new("LA", (40, 40)), "TIFF"), 20).getpixel((0, 0))[3] == 0


@pytest.mark.parametrize("format", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_caption_in_the_file_is_not_shown(format):
    exif, text, file = Image.Exif(), PngImagePlugin.PngInfo(), io.BytesIO()
    exif[ExifTags.Base.ImageDescription] = "a secret"
    text.add_text("Title", "a secret")
    image = Image.new("RGB", (8, 6), "red")
    image.save(file, format, exif=exif, pnginfo=text, comment=b"a secret", xmp=b"a secret")
    shown, _ = pictures.for_browser(file.getvalue())
    assert b"a secret" in file.getvalue() and b"a secret" not in shown
    assert pictures.dimensions(shown) == (8, 6)
