"""Simulated annotators for the guard's tests: (truth, suggestion, classes, random) -> label."""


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
