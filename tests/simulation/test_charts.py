from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

from askance.charts import curve_svg
from askance.schemas.results import Curve, Point


def test_a_note_is_text_and_never_math_or_markup():
    note = r"$\frac$ --> <script> 病"
    svg = curve_svg(Curve(basis="holdout", points=[], plateaued=False, note=note))
    assert not [e for e in ElementTree.fromstring(svg).iter() if e.tag.endswith("script")]


def test_threads_draw_the_same_bytes():
    points = [Point(answers=n, accuracy=n / 9, low=n / 10, high=n / 8) for n in range(8)]
    curve = Curve(basis="holdout", points=points, plateaued=False, note=None)
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(curve_svg, [curve] * 3))) == 1
