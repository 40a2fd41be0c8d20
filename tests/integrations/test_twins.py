"""Label Studio can run one request twice."""

import json
from contextlib import closing

import httpx

from askance.integrations.label_studio import LabelStudio


def test_the_twin_of_a_new_project_is_deleted():
    projects = {1: "Someone else's"}

    def handle(request):
        if request.method == "POST":
            projects.update(dict.fromkeys((2, 3), json.loads(request.content)["description"]))
            return httpx.Response(201, json={"id": 3})
        if request.method == "DELETE":
            del projects[int(request.url.path.split("/")[-2])]
            return httpx.Response(204)
        results = [{"id": number, "description": text} for number, text in projects.items()]
        return httpx.Response(200, json={"count": len(results), "results": results})

    with closing(LabelStudio("http://127.0.0.1", "token", httpx.MockTransport(handle))) as studio:
        assert studio.create_project({"description": "Ours"}, "Ours") == 3
        assert studio.find_project("Ours") == 3 and list(projects) == [1, 3]
