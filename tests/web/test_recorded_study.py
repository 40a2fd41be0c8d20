from playwright.sync_api import expect

from web.steps import choose_file, press

HEADER = "row_id,annotator,answer"


def test_a_study_replays_a_file_of_answers(owner_page, client):
    table = "id,x,label\n" + "".join(f"r{n},{n},{'ab'[n // 15]}\n" for n in range(30))
    dataset = client.datasets.upload(table.encode(), label_column="label")
    page = owner_page
    page.goto(f"/#/studies/new/{dataset.id}")
    expect(page.get_by_label("Recorded answers")).to_be_visible()
    choose_file(page, "other.csv", [HEADER, "q1,one,a"])
    expect(page.get_by_text("The dataset lacks 1 of the rows")).to_be_visible()
    lines = [f"r{n},{who}" for n in range(30) for who in ("one,a", "two,b")]
    choose_file(page, "answers.csv", [HEADER, *lines])
    expect(page.get_by_text("60 answers by 2 people")).to_be_visible()
    page.get_by_label("Seats in the team").fill("2")
    page.get_by_label("Seat 1 plays").select_option("two")
    for bias in ["Cognitive", "Hot hand", "Gambler", "Representative", "Anchoring"]:
        page.get_by_label(bias).uncheck()
    page.get_by_label("Seeds").fill("1")
    page.get_by_label("Answers in a run").fill("4")
    press(page, "Start the study")
    expect(page.frame_locator("iframe").get_by_text("replay real people")).to_be_visible()
    (study,) = client.studies.list(dataset.id)
    assert [result.title for result in study.results] == [
        "ideal",
        "recorded (two) + recorded (all but two)",
        "recorded with herding (two) + recorded (all but two)",
    ]
