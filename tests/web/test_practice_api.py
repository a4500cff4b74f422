import threading

import pytest
from practice import pupil
from web.calls import guest, ok, refused
from web.dice import PATIENCE

from parlour.learning import review
from parlour.learning.grading import grade_turn
from parlour.web.routes import progress


def test_a_sitting_is_its_owners_alone(api, store, monkeypatch):
    pupil.register(monkeypatch)
    pupil.lose(store)
    other = guest("ann")
    assert ok(api.get("/practice/due", headers=other)) == {"text": ""}
    assert ok(api.post("/sittings", json={}, headers=other)) is None
    refused(api.post("/matches/1/sittings", json={"places": [0]}, headers=other), 404)
    assert ok(api.get("/practice"))["due"] == 1
    state = ok(api.post("/sittings", json={}))
    path, answer = f"/sittings/{state['key']}/moves", {"move": "2", "revision": state["revision"]}
    refused(api.post(path, json=answer, headers=other), 404)
    refused(api.post(path, json=answer | {"move": "9"}), 422)
    assert "1 of 1" in ok(api.post(path, json=answer))["ending"]["summary"]
    refused(api.post(path, json=answer), 409)
    for bad in {"game": "chess"}, {"theme": "forks"}, {"seed": -1}:
        refused(api.post("/sittings", json=bad), 422)


def test_reviews_and_the_spreadsheet_are_their_owners_alone(api, store, monkeypatch):
    pupil.register(monkeypatch)
    pupil.lose(store, reviewed=False)
    other = guest("ann")
    assert ok(api.post("/reviews", json={}, headers=other)) == {"done": 0, "left": 0}
    assert ok(api.get("/stats"))["waiting"] == 1
    monkeypatch.setattr(progress, "SLICE_SECONDS", PATIENCE)  # The machine may be busy.
    assert ok(api.post("/reviews", json={})) == {"done": 1, "left": 0}
    assert ok(api.get("/stats"))["weakness"]["game"] == "nim"
    assert ok(api.get("/stats", headers=other))["weakness"] is None
    assert ",nim," in api.get("/history.csv").text
    assert ",nim," not in api.get("/history.csv", headers=other).text
    api.delete("/matches/1")
    assert ok(api.get("/practice"))["due"] == 0


@pytest.mark.parametrize("route", ["/reviews", "/matches/1/review/progress"])
def test_a_slice_of_a_review_is_answered_although_the_coach_is_still_at_a_move(
    api, store, monkeypatch, route
):
    pupil.register(monkeypatch)
    pupil.lose(store, reviewed=False)
    judged, gate = [], threading.Event()

    def slow_grade(coach, scale, turn, *more):
        judged.append(turn.place)
        assert gate.wait(PATIENCE)
        return grade_turn(coach, scale, turn, *more)

    monkeypatch.setattr(review, "grade_turn", slow_grade)

    def is_finished():
        answer = ok(api.post(route, json={}))
        return answer.get("ready") or answer.get("left") == 0

    # More calls than may wait in a queue.
    assert not any(is_finished() for _ in range(4))
    gate.set()
    assert any(is_finished() for _ in range(20))
    assert judged == sorted(set(judged))
