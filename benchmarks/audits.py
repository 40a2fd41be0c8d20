"""Audits and best labels on real people's answers, beside majority vote, Dawid-Skene and CROWDLAB.

python -m benchmarks.audits DATA [--draws 10] [--parts flags,stamps,labels,doubts,speed]

DATA has the folders `people` and `teams`. The rubber stamps are simulated, and the timed log is
synthetic.
"""

import argparse
import io
import resource
import time
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from askance.quality.audits import audit_file
from askance.schemas.audits import Audit, AuditOptions
from benchmarks import consensus
from benchmarks.harness import fresh_server, print_table

ADVISED = ["cards-before", "cards-after", "advice-quiz"]
UNAIDED = ["cards-before", "unaided-images", "dogs", "music", "stance"]
SPAMMERS_BEST, BUSY = 0.3, 100
LONG_STAMP = 200
LABEL_CASES = [(name, most) for name in ("music", "dogs", "stance") for most in (2, 3, None)]


def read(data: Path, name: str) -> pd.DataFrame:
    if (people := data / "people" / f"{name}.csv").exists():
        return pd.read_csv(people).dropna(subset="answer").dropna(axis=1, how="all")
    log = pd.read_csv(data / "teams" / f"{name}-answers.csv")
    truths = pd.read_csv(data / "teams" / f"{name}.csv", index_col="id").label
    return log.assign(truth=log.row_id.map(truths))


def audited(log: pd.DataFrame, *, truth: bool) -> Audit:
    content = (log if truth else log.drop(columns="truth")).to_csv(index=False).encode()
    return audit_file(io.BytesIO(content), "log.csv", AuditOptions())


def flags(data: Path, _: int) -> None:
    """Nobody in these logs had seen a suggestion."""
    lines = []
    for name in UNAIDED:
        log = read(data, name)
        right = (log.answer == log.truth).groupby(log.annotator)
        accuracy = right.mean()
        better = set(accuracy.index[accuracy >= accuracy.median()])
        spammers = set(accuracy.index[(accuracy < SPAMMERS_BEST) & (right.size() >= BUSY)])
        for truth in [True, False][: 1 + ("row_id" in log or "suggestion" in log)]:
            found = {
                r.annotator: r.diagnosis for r in audited(log, truth=truth).items if r.diagnosis
            }
            lines.append(
                [
                    name,
                    "yes" if truth else "no",
                    f"{len(found)} of {len(accuracy)}",
                    sum(each == "follows_suggestions" for each in found.values()),
                    f"{len(better & found.keys())} of {len(better)}",
                    f"{len(spammers & found.keys())} of {len(spammers)}" if spammers else "",
                ]
            )
    header = ["Log", "Truth", "Flagged", "As followers", "Of the more accurate half", "Spammers"]
    print_table(header, lines)


def stamps(data: Path, draws: int) -> None:
    """A short stamp meets one real person's questions, and a long one a sample of everyone's."""
    lines = []
    for name in [*ADVISED, "stance"]:
        log, caught = read(data, name), defaultdict(int)
        if name == "stance":  # Its people did not see these suggestions, which are model-labelled.
            rows = pd.read_csv(data / "teams" / "stance.csv", index_col="id")
            log = log.assign(suggestion=log.row_id.map(rows.llm_label))
        for seed in range(draws):
            person = np.random.default_rng(seed).choice(log.annotator.unique())
            long = log.sample(LONG_STAMP, random_state=seed)
            for length, met in (("short", log[log.annotator == person]), ("long", long)):
                stamp = met.assign(annotator="stamp", answer=met.suggestion)
                for truth in (True, False):
                    report = audited(pd.concat([log, stamp]), truth=truth).items[-1]
                    caught[length, truth] += report.diagnosis == "follows_suggestions"
        usual = int(log.groupby("annotator").size().median())
        lines.append([name, usual, *(f"{count} of {draws}" for count in caught.values())])
    kinds = [f"{length}, {truth}" for length in ("Short", "Long") for truth in ("truth", "none")]
    print_table(["Log", "Answers in a short one", *kinds], lines)


def drawn(log: pd.DataFrame, most: int | None, seed: int) -> pd.DataFrame:
    """At most so many answers for each row, in a random order."""
    shuffled = log.drop_duplicates(["row_id", "annotator"]).sample(frac=1, random_state=seed)
    return shuffled.groupby("row_id").head(most) if most else shuffled


def by_audit(log: pd.DataFrame) -> pd.Series:
    return pd.Series({row.row_id: row.label for row in audited(log, truth=False).rows})


def by_session(client, dataset_id: str, log: pd.DataFrame, seed: int) -> pd.Series:
    session = client.sessions.create(dataset_id, classes=sorted(set(log.answer)), seed=seed)
    for worker, own in log.groupby("annotator", sort=False):
        client.labels.add(session.id, own.set_index("row_id").answer, annotator=worker)
    return pd.Series({label.row_id: label.label for label in client.labels.list(session.id)})


def labels(data: Path, draws: int, cases=LABEL_CASES) -> None:
    """The share of rows that end up wrong. Only music has features."""
    features = (
        pd.read_csv(data / "teams" / "music.csv", index_col="id").drop(columns="label").copy()
    )
    methods = ["Majority", "Dawid-Skene", "CROWDLAB", "Audit", "Session"]
    lines = []
    with fresh_server() as (_, client):
        dataset = client.datasets.upload(features, id_column="id")
        for name, most in cases:
            whole, errors = read(data, name), defaultdict(list)
            truths = whole.groupby("row_id").truth.first()
            for seed in range(draws):
                log = drawn(whole, most, seed)
                found = {"Majority": consensus.majority(log), "Audit": by_audit(log)}
                found |= {("Dawid-Skene", *k): v for k, v in consensus.dawid_skenes(log).items()}
                if name == "music":
                    found |= {
                        ("CROWDLAB", k): v for k, v in consensus.crowdlabs(log, features).items()
                    }
                    found["Session"] = by_session(client, dataset.id, log, seed)
                for method, best in found.items():
                    errors[method].append(np.mean(best.reindex(truths.index) != truths))
            # Each peer gets the best of its settings for this line, in hindsight.
            means = defaultdict(list)
            for method, shares in errors.items():
                means[method if isinstance(method, str) else method[0]].append(np.mean(shares))
            cells = [f"{100 * min(means[m]):.1f}" if m in means else "" for m in methods]
            lines.append([name, most or "all", *cells])
    print_table(["Log", "Answers a row", *methods], lines)


def doubts(data: Path, _: int) -> None:
    lines = []
    for name in ("music", "dogs", "stance"):
        log = read(data, name)
        audit, truths = audited(log, truth=False), log.groupby("row_id").truth.first()
        wrong = {row.row_id for row in audit.rows if row.label != truths[row.row_id]}
        first, listed = audit.check_again[: len(truths) // 10], audit.check_again
        shares = [
            len(wrong) / len(truths),
            len(wrong.intersection(first)) / len(first),
            len(listed) / len(truths),
            len(wrong.intersection(listed)) / len(wrong),
        ]
        lines.append([name, *(f"{share:.0%}" for share in shares)])
    header = [
        "Wrong labels",
        "Wrong in the first tenth of rows",
        "Rows listed",
        "Wrong ones listed",
    ]
    print_table(["Log", *header], lines)


def speed(_: Path, __: int) -> None:
    lines = []
    for answers in (10_000, 100_000, 1_000_000):
        random, rows = np.random.default_rng(0), np.arange(answers) // 5
        given = np.where(
            random.random(answers) < 0.25, random.integers(10, size=answers), rows % 10
        )
        people = random.integers(200, size=answers)
        log = pd.DataFrame({"row_id": rows, "annotator": people, "answer": given})
        file, start = io.BytesIO(log.to_csv(index=False).encode()), time.process_time()
        audit_file(file, "log.csv", AuditOptions())
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        lines.append([f"{answers:,}", f"{time.process_time() - start:.1f}", f"{peak:,.0f}"])
    print_table(["Answers", "CPU seconds", "Peak MB"], lines)


def main() -> None:
    parts = {part.__name__: part for part in (speed, flags, stamps, doubts, labels)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--draws", type=int, default=10)
    parser.add_argument("--parts", default=",".join(parts))
    arguments = parser.parse_args()
    warnings.filterwarnings("ignore", "breaking ties")
    np.random.seed(0)  # cleanlab breaks ties with this.
    for name in arguments.parts.split(","):
        parts[name](arguments.data, arguments.draws)
        print()


if __name__ == "__main__":
    main()
