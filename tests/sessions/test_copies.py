"""Which rows share one query."""

import random

import pytest

from support.labelling import labels_of, work

SITES = ["north", "south", "east"]


def session_on(client, header, rows, **options):
    table = "\n".join([header, *(",".join(map(str, row)) for row in rows)]).encode()
    dataset = client.datasets.upload(table, **options)
    return client.sessions.create(dataset.id, classes=["a", "b"], model="knn", guard=False)


def labelled_after(client, session, answers):
    work(client, session, answers, decide=lambda _: "a")
    return len(labels_of(client, session))


@pytest.mark.parametrize(
    "name", ["call_{:04}.wav", "https://example.com/calls/{}", "call_{:04}", "scans/{}", "{}"]
)
@pytest.mark.parametrize("column", ["recording", "id"])
def test_rows_that_only_a_name_tells_apart_are_not_copies(client, column, name):
    rows = [(name.format(n), SITES[n % 3]) for n in range(90)]
    assert labelled_after(client, session_on(client, f"{column},site", rows), 3) == 3


def test_a_file_name_counts_even_beside_real_content(client):
    rows = [(f"call_{n}.wav", f"the caller asks about order {n % 10} again") for n in range(40)]
    assert labelled_after(client, session_on(client, "file,text", rows), 3) == 3


def test_rows_that_are_equal_by_chance_are_not_copies(client):
    draw = random.Random(0)
    rows = [(f"P{n}", draw.randrange(30, 40), draw.choice(SITES)) for n in range(120)]
    assert labelled_after(client, session_on(client, "id,age,site", rows), 10) == 10


@pytest.mark.parametrize("header", ["id", "sample_id"])
@pytest.mark.parametrize("name", ["{}", "S-{:03}"])
def test_a_bare_id_beside_real_content_makes_no_difference(client, header, name):
    texts = [(name.format(n), f"the caller asks about order {n % 10} again") for n in range(40)]
    assert labelled_after(client, session_on(client, f"{header},text", texts), 3) == 12
    numbers = [(name.format(n), n % 10 / 7, n % 10 * 3.5) for n in range(40)]
    assert labelled_after(client, session_on(client, f"{header},x,y", numbers), 3) == 12


def test_one_file_listed_twice_is_a_copy(client):
    rows = [(f"call_{n // 2}.wav", SITES[n // 2 % 3]) for n in range(60)]
    session = session_on(client, "file,site", rows, column_types=["file:identifier"])
    assert labelled_after(client, session, 3) == 6


def test_a_few_stock_sentences_in_a_small_first_upload_do_not_make_later_rows_copies(client):
    def scans(numbers):
        lines = (f"IMG_{n:04},Please review the scan that came from ward {n % 3}," for n in numbers)
        return "\n".join(["scan,subject,label", *lines]).encode()

    dataset = client.datasets.upload(scans(range(30)), label_column="label")
    session = client.sessions.create(dataset.id, classes=["a", "b"], model="knn")
    client.datasets.add_rows(dataset.id, scans(range(30, 300)))
    work(client, session, 3, decide=lambda query: "a")
    assert len(labels_of(client, session)) == 3
