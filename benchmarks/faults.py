"""Kill the server, restart Postgres and fill the disk under load: no answer may be lost."""

import argparse
import errno
import random
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import httpx

from benchmarks.cluster import Cluster, running_cluster
from benchmarks.crowd import Crowd
from benchmarks.harness import print_table, scratch_database
from benchmarks.supervised import Supervised
from benchmarks.synthetic import Synthetic

LARGEST_SMALL_DISK = 1024**3
Fault = Callable[[Crowd], None]


def endure(database: str, faults: Iterable[Fault], rows: int = 10_000) -> Crowd:
    """Strike after a varying number of answers. Raises if the service fails the check."""
    draws = random.Random(0)
    with closing(Supervised(database)) as server:
        with Crowd(server, rows) as crowd:
            for fault in faults:
                crowd.wait_for(answers=draws.randint(10, 60))
                fault(crowd)
            crowd.wait_for(answers=30)
        crowd.verify()
    return crowd


def kill(crowd: Crowd) -> None:
    crowd.server.kill()
    crowd.server.start()


def restart_postgres(cluster: Cluster, mode: str, crowd: Crowd) -> None:
    cluster.stop(mode)
    try:
        crowd.wait_for(refusals=20)
        assert httpx.get(f"{crowd.server.url}/ready").status_code == 503
    finally:
        cluster.start()


def fill_disk(folder: Path, crowd: Crowd) -> None:
    with ballast(folder):
        check_upload_is_refused(crowd.server)
        crowd.wait_for(refusals=20)


@contextmanager
def ballast(folder: Path) -> Iterator[None]:
    """Take every free byte of the folder's file system for the length of the block."""
    with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
        try:
            while True:
                file.write(bytes(1024**2))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        yield


def check_upload_is_refused(server: Supervised) -> None:
    headers = {"Authorization": f"Bearer {server.key}"}
    with tempfile.TemporaryDirectory() as folder, httpx.Client(headers=headers, timeout=90) as http:
        files = {"file": Synthetic.make(5_000, 64).write(Path(folder) / "x.csv").read_bytes()}
        reply = http.post(f"{server.url}/v1/datasets", files=files)
        assert (reply.status_code, "Retry-After" in reply.headers) == (503, True), reply.text
        assert len(http.get(f"{server.url}/v1/datasets").json()["items"]) == 1


def runs(options: argparse.Namespace) -> Iterator[tuple[str, str, str, Fault, int]]:
    """Each is a store's name, its address, a fault's name, the fault, and how often it strikes."""
    disk, times = options.small_disk, options.outages
    with tempfile.TemporaryDirectory() as folder:
        yield "SQLite", f"sqlite:///{folder}/askance.db", "kill -9", kill, options.kills
    if disk:
        with tempfile.TemporaryDirectory(dir=disk) as folder:
            database = f"sqlite:///{folder}/askance.db"
            yield "SQLite", database, "full disk", partial(fill_disk, disk), times
    if not options.postgres_bin:
        return
    with running_cluster(options.postgres_bin) as cluster:
        for name, fault, count in (
            ("kill -9", kill, options.kills),
            ("Postgres restarts", partial(restart_postgres, cluster, "fast"), times),
            ("Postgres crashes", partial(restart_postgres, cluster, "immediate"), times),
        ):
            with scratch_database(cluster.url) as database:
                yield "Postgres", database, name, fault, count
    if disk:
        with running_cluster(options.postgres_bin, disk) as cluster:
            yield "Postgres", cluster.url, "full disk", partial(fill_disk, disk), times


def results(options: argparse.Namespace) -> Iterator[list[object]]:
    for store, database, name, fault, times in runs(options):
        crowd = endure(database, [fault] * times)
        yield [store, name, times, f"{len(crowd.acknowledged):,}", crowd.broken, crowd.refusals]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100, help="on each database")
    parser.add_argument("--outages", type=int, default=5, help="of each other kind")
    parser.add_argument("--postgres-bin", type=Path, help="the folder of initdb and pg_ctl")
    parser.add_argument("--small-disk", type=Path, help="a file system of about 256 MB to fill")
    options = parser.parse_args()
    if options.small_disk and shutil.disk_usage(options.small_disk).total > LARGEST_SMALL_DISK:
        parser.error("--small-disk gets filled. Mount a tmpfs of 1 GB or less for it.")
    header = ["Store", "Fault", "Times", "Answers, each stored once", "Calls cut off", "503s"]
    print_table(header, list(results(options)))


if __name__ == "__main__":
    main()
