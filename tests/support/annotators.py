"""Simulated annotators for the guard's tests: (truth, suggestion, classes, random) -> label."""

from support import labelling

FIXED = {"tolerance": 0.2}


def wrong(truth, classes, random):
    return (truth + random.randrange(1, classes)) % classes


def honest(error):
    def answer(truth, suggestion, classes, random):
        return wrong(truth, classes, random) if random.random() < error else truth

    return answer


def swayed(share):
    def answer(truth, suggestion, classes, random):
        return suggestion if suggestion is not None and random.random() < share else truth

    return answer


def guesser(truth, suggestion, classes, random):
    return random.randrange(classes)


def contrarian(truth, suggestion, classes, random):
    return wrong(truth, classes, random) if suggestion == truth else truth


def pessimist(truth, suggestion, classes, random):
    return min(truth + 1, classes - 1) if random.random() < 0.5 else truth


def follow(query):
    """Agree with whatever is on screen, and be right when nothing is."""
    return query.suggestion or labelling.truth(query)


def guarded(client, rows=200, initial=45, guard=True, **settings):
    """A session with trusted rows, whose guard has a fixed tolerance."""
    guard = guard and FIXED | ({} if guard is True else guard)
    settings = {"guard": guard, "initial": initial, **settings}
    return labelling.start(client, labelling.blobs(rows, spread=1.5), **settings)


def report_of(client, session, annotator="ann"):
    return next(each for each in client.guard.annotators(session.id) if each.annotator == annotator)


def until_flagged(client, session, decide, annotator="ann"):
    """Work until the alarm; returns the queries answered."""
    done = []
    for _ in range(60):
        done += labelling.work(client, session, 1, annotator, decide)
        if report_of(client, session, annotator).verdict == "flagged":
            return done
    raise AssertionError(f"{annotator} was not flagged")


def checks_in(client, session):
    """The ids of the queries that were checks."""
    events = client.sessions.history(session.id)
    return {e.query_id for e in events if e.type == "query" and e.details["purpose"] == "check"}
