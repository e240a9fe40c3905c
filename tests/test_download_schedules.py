"""Lesson 17's solutions and BillingHook, each retried to success under seeded schedules of faults and crashes.

SCHEDULES=300 pytest -s tests/test_download_schedules.py runs more of them, and prints what they met.
"""

import os
import random
import shutil
import sys
import time
from collections import Counter
from contextlib import suppress
from types import SimpleNamespace

import pytest
import requests

from hooklab import catalog
from hooklab.practice.billing.endpoints import FILE_HOST, STRANGER
from hooklab.practice.billing.files import Archive

SAMPLE = 6  # enough to meet every kind of fault
SCHEDULES = int(os.environ.get("SCHEDULES", SAMPLE))
ROWS, PAGE, MEGABYTES = 30, 10, 2  # three pages, and three chunks
STORMY_TRIES = 3  # then the faults end, and the next try must succeed
LAST_STEPS = 15  # extra kills aim at these, where an export is written and renamed
PROVIDER_FILES = ("hooks/billing.py", "hooks/downloads.py", "hooklab_provider/files.py")
OLD = b"yesterday's file\n"


class Killed(BaseException):
    pass


def answer(exercise_id, **variant):
    """An exercise's solution, or a variant of it."""
    from hooklab.checking import Right

    exercise, space = catalog.exercise(exercise_id), {}
    exec(compile(Right(**variant).source(exercise), "<answer>", "exec"), space)
    return space[exercise.name]


def trusting_hook():
    """The lesson's hook with no origin check, so that only the answer stands between a token and the stranger."""
    [lesson] = [lesson for lesson in catalog.lessons() if lesson.number == "17"]
    space = {}
    for name in ("OAuthHook", "InvoiceHook"):
        [block] = [block for block in lesson.source.split("```") if f"class {name}(" in block]
        exec(block.removeprefix("{code-cell}"), space)
    return type("TrustingHook", (space["InvoiceHook"],), {"check_origin": lambda hook, url: None})


def solutions(**variants):
    """The tasks that the exercises make: two that list, and one that exports. Each try has a new hook."""
    hook = trusting_hook()
    follow, newest, wait, save = (
        answer(id, **variants.get(id.replace("-", "_"), {}))
        for id in ("follow-links", "newest-first", "order-and-wait", "save-export")
    )

    def export(target):
        billing = hook()
        save(billing, wait(billing, "run-1", 600), target)

    def by_link():
        return list(follow(hook(), "v1/invoices", {"limit": PAGE}))

    return SimpleNamespace(lists=[by_link, lambda: list(newest(hook(), PAGE))], export=export)


def worked_example():
    from hooklab_provider.hooks.billing import BillingHook

    def by_link():
        return [invoice for page in BillingHook().iter_pages(page_size=PAGE) for invoice in page.invoices]

    def export(target):
        hook = BillingHook()
        export_id = hook.order_export("run-1")
        while hook.finished_export(export_id) is None:
            time.sleep(2)
        hook.download_export(export_id, target)

    return SimpleNamespace(lists=[by_link], export=export)


def is_step(code):
    """A step is a line of the code under test, or of the loop in which requests hands it chunks."""
    if code.co_filename == requests.models.__file__:
        return code.co_name == "generate"
    return code.co_filename == "<answer>" or code.co_filename.endswith(PROVIDER_FILES)


def stepping(task, before_step):
    def trace(frame, event, argument):
        if event == "line":
            before_step()
        return trace if is_step(frame.f_code) else None

    usual = sys.gettrace()
    sys.settrace(trace)
    try:
        return task()
    finally:
        sys.settrace(usual)


class World:
    """A new API and a new folder, in which tasks are tried, watched at every step, and killed."""

    def __init__(self, t, counts, old=OLD):
        from airflow.sdk import ObjectStoragePath

        t.fresh()
        self.t, self.api, self.counts, self.old = t, t.billing, counts, old
        self.api.invoices = {id: self.api.invoices[id] for id in range(1, ROWS + 1)}
        self.api.export_polls = 1
        t.connection("billing", host=t.url("billing"), login=self.api.client_id, password=self.api.client_secret)
        self.api.enlarge_exports(MEGABYTES)
        self.file = t.folder / "store" / "invoices.csv"
        shutil.rmtree(self.file.parent, ignore_errors=True)
        self.file.parent.mkdir()
        if old:
            self.file.write_bytes(old)
        self.target = ObjectStoragePath(f"file://{self.file}")

    def ids(self):
        return {invoice["id"] for invoice in self.api.live}

    def files(self):
        return {path: path.read_bytes() for path in self.file.parent.iterdir()}

    def whole(self):
        return self.api.exports["1"].content + b"".join(Archive(MEGABYTES * 10**6))

    def assert_no_half_file(self):
        found = self.file.read_bytes() if self.file.exists() else None
        is_sound = found == self.old or found == self.whole()
        assert is_sound, "half a file under the final name"

    def one_try(self, task, kill_at=None):
        """A killed process tidies nothing, so the folder is put back as it stood at the kill."""
        self.steps, left = 0, {}

        def before_step():
            self.assert_no_half_file()
            self.steps += 1
            if self.steps == kill_at:
                left.update(self.files())
                raise Killed

        earlier = set(self.file.parent.iterdir()) | {self.file}
        self.t.wire.clear()
        try:
            return stepping(task, before_step)
        except Killed:
            for path, content in left.items():
                path.write_bytes(content)
            self.counts["kills"] += 1
            for draft in (left[path] for path in left.keys() - earlier if left[path]):
                self.counts["kills before the rename" if draft == self.whole() else "kills between chunks"] += 1
            raise
        finally:
            self.look_back()

    def look_back(self):
        for sent in self.t.wire:
            if sent.request.host in (STRANGER, FILE_HOST):
                assert "authorization" not in sent.request.headers, "a token left its origin"
            self.counts["401s"] += sent.reply.status == 401
            self.counts["5xx"] += sent.reply.status >= 500
            self.counts["stray links"] += STRANGER in sent.reply.headers.get("Link", "")
            if sent.request.host == FILE_HOST and sent.reply.status == 200:
                promised = int(sent.reply.headers["Content-Length"])
                self.counts["loud cuts"] += len(sent.reply.body) + len(sent.reply.tail) < promised
                self.counts["quiet cuts"] += promised < self.api.exports["1"].size
        self.assert_no_half_file()

    def plan_faults(self, dice, is_export):
        api = self.api
        for_both = [
            lambda: api.expire_tokens(after=dice.randint(1, 3)),
            lambda: api.fail_next(dice.choice([500, 502, 503]), after=dice.randint(0, 6), lands=dice.random() < 0.5),
            lambda: api.add_invoices(dice.randint(1, 3), after=dice.randint(1, 2)),
        ]
        for_lists = [
            lambda: api.delete_invoices(dice.sample(sorted(self.ids()), 2), after=dice.randint(1, 2)),
            lambda: api.misdirect_link(after=dice.randint(0, 1)),
        ]
        for_exports = [api.cut_next_download, lambda: api.cut_next_download(quietly=True)]
        for fault in dice.choices(for_both + (for_exports if is_export else for_lists), k=dice.randint(1, 4)):
            fault()

    def until_it_succeeds(self, task, dice, steps, is_export=False):
        """The result, and the ids that existed throughout the try that gave it."""
        from hooklab_provider.exceptions import ApiError, IncompleteResult

        for number in range(STORMY_TRIES + 1):
            self.api.recover()
            self.counts["tries"] += 1
            before = self.ids()
            if number == STORMY_TRIES:
                return self.one_try(task), before
            self.plan_faults(dice, is_export)
            kill_at = dice.choice([None, None, dice.randint(1, steps), steps - dice.randrange(LAST_STEPS)])
            with suppress(Killed, OSError, ValueError, ApiError, IncompleteResult):
                result = self.one_try(task, kill_at)
                self.counts["successes while rows moved"] += before != self.ids()
                return result, before & self.ids()


def steps_of(t, task):
    """How many steps `task(world)` takes when nothing goes wrong."""
    world = World(t, Counter())
    world.one_try(lambda: task(world))
    return world.steps


def run_schedules(t, tasks, schedules):
    counts = Counter()
    list_steps = [steps_of(t, lambda world, task=task: task()) for task in tasks.lists]
    export_steps = steps_of(t, lambda world: tasks.export(world.target))
    for seed in range(schedules):
        dice = random.Random(seed)
        world = World(t, counts, old=dice.choice([OLD, None]))
        for task, steps in zip(tasks.lists, list_steps, strict=True):
            rows, throughout = world.until_it_succeeds(task, dice, steps)
            times = Counter(row["id"] for row in rows)
            assert throughout <= set(times) and set(times.values()) == {1}, f"seed {seed}: a row is missed or doubled"
        world.until_it_succeeds(lambda world=world: tasks.export(world.target), dice, export_steps, is_export=True)
        is_whole = world.file.read_bytes() == world.whole()
        assert is_whole and len(world.api.exports) == 1, f"seed {seed}: there is not one whole export"
        assert world.api.stolen == [], f"seed {seed}: a token left its origin"
    return counts


@pytest.mark.parametrize("tasks", [solutions, worked_example])
@pytest.mark.parametrize("count", [SCHEDULES, pytest.param(300, marks=pytest.mark.soak)])
def test_every_schedule_ends_with_every_row_once_no_token_lost_and_a_whole_file(t, tasks, count):
    counts = run_schedules(t, tasks(), count)
    print(f"\n{tasks.__name__}, {count} schedules: {dict(sorted(counts.items()))}")
    if count >= SAMPLE:
        for met in ("401s", "5xx", "stray links", "loud cuts", "quiet cuts", "kills", "successes while rows moved"):
            assert counts[met], f"no schedule had {met}"


@pytest.mark.parametrize("tasks", [solutions, worked_example])
def test_a_kill_at_each_step_of_an_export_leaves_no_half_file(t, tasks):
    export, counts = tasks().export, Counter()
    for step in range(steps_of(t, lambda world: export(world.target)), 0, -1):
        world = World(t, counts)
        with pytest.raises(Killed):
            world.one_try(lambda world=world: export(world.target), kill_at=step)
        if not any(sent.request.host == FILE_HOST for sent in t.wire):
            break  # an earlier kill finds nothing written
    assert counts["kills between chunks"] and counts["kills before the rename"]


STRAIGHT = {'"], temporary)': '"], target)', "temporary.stat()": "target.stat()", "temporary.move(target)": "pass"}
NAIVE = {
    "any link": ({"follow_links": {"change": {"origin(url) != home": "False"}}}, "a token left"),
    "offsets": ({"newest_first": {"file": "by_offset"}}, "missed or doubled"),
    "no draft": ({"save_export": {"change": STRAIGHT}}, "half a file"),
    "no measuring": ({"save_export": {"change": {'== export["bytes"]': ""}}}, "half a file"),
}


@pytest.mark.parametrize(("variants", "fault"), NAIVE.values(), ids=NAIVE)
def test_a_naive_answer_fails_the_schedules(t, variants, fault):
    with pytest.raises(AssertionError, match=fault):
        run_schedules(t, solutions(**variants), 20)
