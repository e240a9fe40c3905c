"""What the lab says in a notebook."""

import os

import pytest
import requests

from hooklab import catalog
from hooklab.errors import CourseError


def test_a_check_leaves_the_lesson_as_it_was(lab):
    lab.weather.fail_next(418)
    before = dict(os.environ)
    namespace = {}
    exec(catalog.exercise("first-call").solution, namespace)
    assert lab.check("first-call", namespace["city_of"]).text.startswith("✓ Passed.")
    assert "(check)" in lab.wire().text
    assert dict(os.environ) == before
    assert requests.get(f"{lab.weather.url}/v1/me").status_code == 418


def test_mistakes_in_the_call_get_a_short_reply(lab):
    assert 'Did you mean "first-call"?' in lab.check("frist-call", print).text
    assert "Name the exercise first" in lab.check(print, "first-call").text
    for slip, said in [
        (lambda: lab.run(None, conf={}), "no option conf"),
        (lambda: lab.timeline("dag"), "what lab.run returned"),
        (lambda: lab.weather.fail_next(429, retry=1), "It takes: status, retry_after"),
    ]:
        with pytest.raises(CourseError, match=said):
            slip()
    assert "given `None` in place of `city_of`" in lab.check("first-call", None).text


def test_a_learners_text_stays_text(lab):
    def city_of(id):
        print("<script>1</script>")
        raise ValueError("<img src=x onerror=alert(1)>")

    html = lab.check("first-call", city_of).html
    assert "&lt;img" in html and "&lt;script" in html and "<img" not in html and "<script" not in html


def test_a_broken_check_is_not_saved_and_gives_its_seed(lab, monkeypatch, tmp_path):
    exercise = catalog.exercise("first-call")
    exercise.check = lambda t, answer: __import__("no_such_module")
    monkeypatch.setattr(catalog, "exercise", lambda id, unmet: exercise)
    text = lab.check("first-call", print, seed=4242).text
    assert text.startswith("! The check failed, not your answer.") and "no_such_module" in text and "4242" in text
    assert list(tmp_path.iterdir()) == []


def test_paging_in_a_lesson_does_not_hash_the_state_for_each_page(lab, monkeypatch):
    from hooklab_provider.hooks.notion import NotionHook

    lab.notion.add_rows(500)
    api, hashed = lab._tape.apis["notion"], []
    monkeypatch.setattr(type(api), "state_digest", lambda api: hashed.append(1) or "unrecorded")
    assert len(list(NotionHook("notion").iter_rows(lab.notion.data_source_id, page_size=20))) == 512
    assert len(hashed) <= 1


ASK = 'status = requests.get(lab.weather.url + "/v1/me").status_code'


@pytest.fixture
def cell(kernel):
    kernel.run("import hooklab, requests\nlab = hooklab.lesson('start-here')")
    return kernel.run


@pytest.mark.xdist_group("kernel")
class TestInAKernel:
    def test_a_view_is_shown_once_from_any_line(self, cell):
        shown = cell('lab.check("first-call", print)\nlab.hint("first-call")\nprint("between")\nlab.wire()')
        marks = ["Not yet.", "Hint 1.", "between", "Nothing on the wire."]
        assert [shown.count(mark) for mark in marks] == [1] * 4 and sorted(marks, key=shown.index) == marks
        assert cell('kept = lab.hint("first-call")\nsize = len(lab.wire().text)') == cell("del kept") == ""

    def test_an_old_wire_says_so(self, cell):
        for sends_nothing in ("x = 1", 'lab.check("first-call", print)'):
            cell(ASK)
            assert "sent nothing" not in cell('lab.hint("first-call")') + cell("lab.wire()")
            cell(sends_nothing)
            assert "sent nothing" in cell("lab.wire()") and "sent nothing" in cell("lab.timeline()")
        cell(ASK)
        assert "sent nothing" in cell("x = 2\nlab.wire()")

    @pytest.mark.parametrize("plan", ["fail_next(503, times=None)", "revoke_token()"])
    @pytest.mark.parametrize("astray", [["{plan}\nraise KeyboardInterrupt"], ["{plan}", "x = 1"]])
    def test_a_leftover_fault_is_named(self, cell, plan, astray):
        for source in astray:
            cell(source.format(plan=f"lab.weather.{plan}"))
        assert f"An earlier cell called `lab.weather.{plan}`" in cell(ASK)
        cell("lab.weather.recover()")
        assert cell(ASK) == ""

    def test_a_fault_that_the_next_cell_meets_is_meant(self, cell):
        cell("lab.weather.fail_next(503)")
        assert cell(ASK) == "" and cell("status") == "503"

    def test_a_missing_earlier_cell_is_not_the_expected_error(self, cell):
        shown = cell("with lab.fails():\n    undefined()")
        assert "earlier cell" in shown and "'undefined'" in shown and "Raised" not in shown
