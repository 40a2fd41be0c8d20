"""What reports share: `document.html`, a printable page that loads nothing else."""

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup


def templates(package: str) -> Environment:
    """A package's templates, which may extend `document.html`. They escape all that they show."""
    return Environment(
        loader=ChoiceLoader([PackageLoader(each, "") for each in (package, "askance.charts")]),
        autoescape=True,
        undefined=StrictUndefined,
        lstrip_blocks=True,
    )


def inline(svg: bytes) -> Markup:
    """An SVG file as an element. matplotlib has escaped the text in it."""
    return Markup(svg[svg.index(b"<svg") :].decode())
