"""The application."""

import asyncio
import gc
import importlib
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, closing
from functools import cache, partial

import anyio.to_thread
import pyarrow
from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from askance.api import (
    audits,
    conflicts,
    datasets,
    guard,
    health,
    images,
    keys,
    labels,
    loop,
    plugins,
    pretrained,
    problems,
    results,
    sessions,
    studies,
    suggestions,
    webhooks,
)
from askance.api.dependencies import owner_only
from askance.api.document import document
from askance.api.gate import Gate
from askance.api.telemetry import Telemetry, configure_logs
from askance.config import Config
from askance.plugins import load_files
from askance.service import Service
from askance.web import mount_pages

OWNER_ROUTERS = (
    datasets.router,
    sessions.router,
    studies.router,
    labels.router,
    suggestions.router,
    results.router,
    guard.router,
    audits.router,
    keys.router,
    webhooks.router,
    plugins.router,
    pretrained.router,
)
THREADS = 128
"""Requests wait in threads for commits and fits, so there must be more than there are callers."""
SWITCH_SECONDS = 0.002
"""A request gives up the GIL at each statement, and must get it back from a fit quickly."""


def create_app(config: Config | None = None) -> FastAPI:
    """The database is opened, and migrated, when the application starts."""
    config = config or Config()
    load_files(config.plugins)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        anyio.to_thread.current_default_thread_limiter().total_tokens = THREADS
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS, "request"))
        with closing(Service(config)) as app.state.service:
            yield

    app: FastAPI = FastAPIOffline(
        title="Askance",
        lifespan=lifespan,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
    )
    app.include_router(loop.steps, prefix="/v1")
    app.include_router(loop.router, prefix="/v1")
    app.include_router(loop.any_role, prefix="/v1")
    app.include_router(conflicts.router, prefix="/v1")
    app.include_router(images.router, prefix="/v1")
    for router in OWNER_ROUTERS:
        app.include_router(router, prefix="/v1", dependencies=[Depends(owner_only)])
    app.include_router(keys.sign_in_router, prefix="/v1")
    app.include_router(health.router)
    mount_pages(app)
    problems.install(app)
    add_middleware(app, config)
    app.openapi = cache(partial(document, app))  # type: ignore[method-assign]
    return app


def add_middleware(app: FastAPI, config: Config) -> None:
    """The last one added sees a request first."""
    app.add_middleware(Gate)
    app.add_middleware(Telemetry)
    if config.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=config.cors_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Content-Disposition", "Retry-After", "X-Request-ID"],
        )


def server_app() -> FastAPI:
    """The application for a process of its own, set up from the environment."""
    config = Config()
    configure_logs(config.log_requests)
    sys.setswitchinterval(SWITCH_SECONDS)
    app = create_app(config)
    preload()
    gc.freeze()
    return app


def preload() -> None:
    """Import at the start what the first upload and the first fit would otherwise wait for."""
    importlib.import_module("sklearn.tree")
    pyarrow.array([0])  # Its first array makes it import pandas, where that is installed.
