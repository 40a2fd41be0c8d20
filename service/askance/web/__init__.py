"""The pages: static files that call the public API from the browser."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

FOLDER = Path(__file__).parent

# Images may come from anywhere, since an image column holds the owner's own addresses.
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob: http: https:; frame-src 'self'; form-action 'none'; "
    "base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
# A study's report brings its own styles, so it is shown in a page that can run no script.
REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; form-action 'none'; "
    "base-uri 'none'; frame-ancestors 'self'; sandbox allow-same-origin"
)
PAGES = {
    "/": ("owner.html", PAGE_POLICY),
    "/label": ("label.html", PAGE_POLICY),
    "/review": ("review.html", PAGE_POLICY),
    "/report-frame": ("report-frame.html", REPORT_POLICY),
}
HEADERS = {
    "Cache-Control": "no-cache",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Assets(StaticFiles):
    """Scripts and styles, checked again on each load so that an upgrade shows at once."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers.update(HEADERS)
        # The system's table of types can be wrong, and browsers then refuse to run a module.
        if path.endswith(".js"):
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def page(file: str, policy: str) -> Callable[[Request], Awaitable[Response]]:
    async def serve(_: Request) -> Response:
        headers = {**HEADERS, "Content-Security-Policy": policy}
        return FileResponse(FOLDER / "pages" / file, headers=headers)

    return serve


def mount_pages(app: FastAPI) -> None:
    """Serve the pages of the owner, of annotators and of reviewers. They hold no data."""
    for path, (file, policy) in PAGES.items():
        app.add_route(path, page(file, policy), methods=["GET"], include_in_schema=False)
    app.mount("/assets", Assets(directory=FOLDER / "assets"))
