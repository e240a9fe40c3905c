"""The pages beside the notebooks, and the docs: their code runs, and their links lead somewhere."""

import re
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from hooklab import catalog
from hooklab.checking.judge import judge_source

SKELETON, TEMPLATING = re.findall(r"```python\n(.*?)```", (catalog.ROOT / "notebooks/reference.md").read_text(), re.S)
PAGES = [
    path
    for place in ("", "docs/", "provider/", "provider/docs/", "audit/", "notebooks/", "lessons/*/")
    for path in catalog.ROOT.glob(f"{place}*.md")
]
EXAMPLES = {
    f"{page.relative_to(catalog.ROOT)}:{block.map[0] + 1}": block.content
    for page in PAGES
    if page.parent.parent.name != "lessons"
    for block in MarkdownIt().parse(page.read_text())
    if block.type == "fence" and block.info.startswith("py") and block.content not in (SKELETON, TEMPLATING)
}


@pytest.mark.parametrize("place", EXAMPLES)
def test_every_other_example_runs_and_so_do_its_dags(lab, place, tmp_path, user_environment):
    from airflow.sdk import DAG

    if "hooklab.watch(" in EXAMPLES[place]:  # it needs a process in which no lesson has run
        environment = user_environment | {"AIRFLOW_CONN_MY_CONN_ID": "http://api.example.com"}
        script = f"{EXAMPLES[place]}\nassert 'api.example.com' in repr(lab)"
        subprocess.run([sys.executable, "-c", script], env=environment, check=True)
        return
    names = {"database_id": lab.notion.database_id, "data_source_id": lab.notion.data_source_id}
    (tmp_path / "example.py").write_text(EXAMPLES[place])
    exec(compile(EXAMPLES[place], tmp_path / "example.py", "exec"), names)
    for dag in [value for value in names.values() if isinstance(value, DAG)]:
        assert (run := lab.run(dag)).state == "success", run


def test_the_providers_first_example_is_safe_to_paste(t):
    t.notion.add_row(t.notion.plan, {"Event": " ", "Status": "Approved"})
    t.notion.add_row(t.notion.plan, {"Event": "Blank ", "Status": "Approved"})
    t.amplitude.add("event", "Blank", description="Written in Amplitude")
    first = next(code for place, code in EXAMPLES.items() if place.startswith("provider/README.md"))
    exec(first, {"database_id": t.notion.plan.database_id})
    assert t.amplitude.find("event", "Blank").fields["description"] == "Written in Amplitude"
    assert t.amplitude.find("event", "Parcel Delivered")
    assert not any(t.amplitude.find("event", name) for name in ("Van 90% Full", "Fax Received", "Blank ", " ", ""))


@pytest.mark.e2e
def test_the_audits_examples_work_together(lab, tmp_path):
    from hooklab_audit import audit

    job, test = (code for place, code in EXAMPLES.items() if place.startswith("audit/README.md"))
    (tmp_path / "job.py").write_text(job)
    assert audit("job.py:count_invoices", "invoices.yaml", record=True)["token-renewal"].result == "holds"
    exec(f"{test}\ntest_the_hook_holds()", {})


def test_the_skeleton_is_a_right_hook(sandbox):
    verdict = judge_source(catalog.exercise("bearer-hook"), SKELETON + "TokenHook = MyHook")
    assert verdict.status == "passed", verdict.message


def test_the_templating_patterns_keep_text_as_text(t):
    name = 'O\'Fallon "$(echo x)" &a=#  ø'
    t.connection("parcels", conn_type="sqlite", host=str(t.folder / "parcels.db"))
    tasks = t.run(t.dag(lambda: exec(TEMPLATING, {}), params={"name": name})[0]).tasks
    assert (tasks["shell"].value, tasks["sql"].value) == (f"Parcel for {name}", [(name,)])
    assert {"city": name} in [sent.request.query for sent in t.wire] and t.weather.alerts["1"]["note"] == name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(catalog.ROOT)))
def test_links(page):
    base = catalog.ROOT / "notebooks" if page.name == "lesson.md" else page.parent
    targets = re.findall(r"\]\((?!https?:|#)([\w./-]+)[^)]*\)", page.read_text())
    assert [target for target in targets if not (base / target).exists()] == []
