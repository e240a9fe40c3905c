"""Whatever an answer does, the verdict is about that answer, and the next check is unharmed."""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from hooklab import catalog
from hooklab.checking import expect, judge
from hooklab.checking.judge import judge_source
from hooklab_harness import forking, watchdog

HEAD = "from airflow.providers.http.hooks.http import HttpHook\nfrom time import sleep\ndef city_of(id):\n    "
RIGHT = 'return HttpHook("GET", "weather").run(f"v1/stations/{id}").json()["city"]'
ends_a_thread = pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
needs_a_fork = pytest.mark.skipif(not forking.AVAILABLE, reason="This platform runs checks in the kernel itself")


@pytest.fixture
def forked(sandbox, monkeypatch):
    monkeypatch.setattr(judge, "WORK_SECONDS", 1)
    monkeypatch.setattr(watchdog, "MAX_GROWTH", 150 * 2**20)
    return lambda *body: judge_source(catalog.exercise("first-call"), HEAD + "\n    ".join(body))


@pytest.fixture(params=[pytest.param(True, marks=needs_a_fork, id="forked"), pytest.param(False, id="in-process")])
def verdict(request, forked, monkeypatch):
    monkeypatch.setattr(forking, "AVAILABLE", request.param)
    return forked


@pytest.mark.parametrize(
    "body",
    [
        ["while True: sleep(1)"],
        ["while True: print('again')"],
        ["rows = []", "while True: rows.extend([0] * 1000)"],
        ["while True:", "    try: sum(range(9999))", "    except BaseException: continue"],
        ["while True:", "    try:", "        with memoryview(b''): sum(range(99999))", "    except: continue"],
        [
            "while True:",
            "  try:",
            "    while True:",
            "      try: sum(range(99999))",
            "      except: pass",
            "  except: pass",
        ],
    ],
)
def test_an_endless_loop_is_stopped_and_the_next_check_works(verdict, body):
    stopped = verdict(*body)
    assert stopped.status == "not yet" and "so it was stopped" in stopped.message and stopped.line
    assert len(stopped.printed) <= 1500
    assert verdict(RIGHT).status == "passed"


@needs_a_fork
@pytest.mark.parametrize(
    "line, said",
    [
        ("max(itertools.cycle([1, 2]))", "was still busy"),
        ("list(itertools.count())", "MB of memory"),
        ("ctypes.string_at(0)", "ended the process"),
    ],
)
def test_a_loop_or_a_crash_inside_a_c_call_is_stopped_and_named(forked, line, said):
    judge.WORK_SECONDS = 20 if "memory" in said else 1  # `forked` puts it back
    stopped = forked("import ctypes, itertools", line)
    assert (stopped.status, stopped.line) == ("not yet", f"line 5: {line}") and said in stopped.message


@needs_a_fork
def test_an_answer_can_change_nothing_in_the_kernel(forked):
    assert forked("HttpHook.run = None", "import os", "os._exit(0)").status == "not yet"
    assert forked(RIGHT).status == "passed"


def test_a_wait_with_no_end_is_stopped(verdict, monkeypatch):
    monkeypatch.setattr(judge, "SECONDS", 2)
    assert "had not finished" in verdict("import threading", "threading.Event().wait()").message


@ends_a_thread
@pytest.mark.parametrize("catch", ["ValueError", "BaseException"])
def test_a_leftover_thread_cannot_reach_a_later_check(verdict, catch, tmp_path):
    stop = tmp_path / "stop"
    poll = ["import os, threading", "def poll():", f"  while not os.path.exists({str(stop)!r}):"]
    poll += ["    try: sleep(0.01); HttpHook('GET', 'weather').run('v1/me')", f"    except {catch}: pass"]
    try:
        assert verdict(*poll, "threading.Thread(target=poll, daemon=True).start()").status == "not yet"
        later = verdict("import select", "select.select([], [], [], 0.1)", RIGHT)
    finally:
        stop.touch()
    assert later.status == "passed" and "/v1/me" not in [sent.request.path for sent in later.wire]


@ends_a_thread
def test_a_leftover_process_is_ended(verdict, tmp_path):
    start = f"subprocess.run('sleep 600 & echo $! > {tmp_path}/pid; wait', shell=True, start_new_session=True)"
    until_written = ["import os", f"while not os.path.exists(p := '{tmp_path}/pid') or not os.path.getsize(p): pass"]
    verdict("import subprocess, threading", f"threading.Thread(target=lambda: {start}).start()", *until_written)
    try:
        sleeper = psutil.Process(int((tmp_path / "pid").read_text()))
        assert sleeper.status() == "zombie" or not psutil.wait_procs([sleeper], timeout=5)[1]
    except psutil.NoSuchProcess:
        pass


def test_a_thread_pool_from_an_earlier_cell_works(verdict, monkeypatch):
    with ThreadPoolExecutor(1) as pool:
        pool.submit(int).result()
        monkeypatch.setattr(sys, "pool_of_the_test", pool, raising=False)
        assert verdict("__import__('sys').pool_of_the_test.submit(int).result()", RIGHT).status == "passed"


@pytest.mark.parametrize(
    "line, said",
    [
        ("return {}['city']", "KeyError: 'city'"),
        ("raise SystemExit(3)", "SystemExit: 3"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        ("return city_of(id)", "RecursionError"),
        ("return input()", "EOFError"),
        ("return __import__('sys').stdout.close() + 1", "TypeError"),
        ("return __import__('requests').get('https://elsewhere.example')", "only the practice APIs"),
    ],
)
def test_an_exception_shows_the_learners_own_line(verdict, line, said):
    failed = verdict(line)
    assert said in failed.message and failed.line == f"line 4: {line}"
    assert "hooklab" not in failed.message


def test_the_line_may_be_in_a_file_that_the_answer_imports(forked, tmp_path, monkeypatch):
    (tmp_path / "mín_hook.py").write_text("def ask(id):\n    return {}[id]\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert forked("from mín_hook import ask", "return ask(id)").line == "line 2: return {}[id]"


def test_an_error_before_any_request_comes_first(sandbox):
    exercise = catalog.exercise("bearer-hook")
    slip = exercise.solution.replace(".password", ".pasword")
    failed = judge_source(exercise, slip)
    assert failed.message.startswith("Your code raised `AttributeError") and "pasword" in failed.line


def test_a_misspelt_method_is_an_attempt(sandbox):
    exercise = catalog.exercise("frost-operator")
    misspelt = judge_source(exercise, exercise.solution.replace("def execute", "def exeucte"))
    assert misspelt.status == "not yet" and "`execute` was called" in misspelt.message


def test_a_loop_on_one_request_is_named(verdict):
    judge.WORK_SECONDS = 20
    assert "same request" in verdict("hook = HttpHook('GET', 'weather')", "while True: hook.run('v1/me')").message


def test_an_error_that_the_solution_meets_too_is_the_checks(sandbox):
    exercise = catalog.exercise("first-call")
    exercise.check = lambda t, city_of: city_of("OSL") + 1
    broken = judge_source(exercise, exercise.solution, seed=7)
    assert (broken.status, broken.seed) == ("broken", 7) and "TypeError" in broken.message


def test_a_hook_from_an_earlier_cell_passes_or_is_named(lab, verdict):
    import requests

    from hooklab_provider.hooks.base import JsonApiHook

    hook, session = JsonApiHook("weather_token"), requests.Session()
    session.headers["Authorization"] = f"Bearer {lab.weather.token}"
    hook.request("GET", "v1/me"), session.get(f"{lab.weather.url}/v1/me")
    exercise = catalog.exercise("first-call")
    assert judge.judge(exercise, lambda id: hook.request("GET", f"v1/stations/{id}")["city"]).status == "passed"
    stale = judge.judge(exercise, lambda id: session.get(f"{lab.weather.url}/v1/stations/{id}").json()["city"])
    assert "the lesson's own credentials" in stale.message
    assert session.get(f"{lab.weather.url}/v1/me").ok and hook.request("GET", "v1/me")


@pytest.mark.parametrize("wait", ["sleep(3600)", "threading.Event().wait(3600)", "asyncio.run(asyncio.sleep(3600))"])
def test_waits_are_skipped_and_every_clock_moves_on(verdict, wait):
    real_sleep, before = time.sleep, time.time()
    clocks = "time.monotonic(), time.time(), time.perf_counter(), datetime.datetime.now(datetime.UTC).timestamp()"
    body = ["import asyncio, datetime, threading, time", f"start = {clocks}", wait]
    body += [f"assert all(3599 < b - a < 3700 for a, b in zip(start, ({clocks})))"]
    assert verdict(*body, RIGHT).status == "passed"
    assert time.sleep is real_sleep and time.time() - before < 3000


def test_pauses_side_by_side_overlap(t):
    import asyncio

    async def three():
        return await asyncio.gather(*(asyncio.sleep(seconds) for seconds in (1000, 3000, 2000)))

    asyncio.run(three())
    assert 2900 < t.clock.skipped <= 3000 and (t.clock.pauses, t.clock.sleeps) == ([1000, 3000, 2000], [])


@pytest.mark.parametrize("seconds", [None, 5])
@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("library", ["requests", "httpx", "aiohttp"])
def test_a_missing_timeout_is_seen(t, library, scheme, seconds):
    import asyncio

    client, url = __import__(library), f"{scheme}://{t.host('weather')}/v1/me"

    async def ask():
        async with client.ClientSession() as session, session.get(url, timeout=client.ClientTimeout(seconds)):
            pass

    asyncio.run(ask()) if library == "aiohttp" else client.get(url, timeout=seconds)
    assert t.read_timeouts and expect.were_timed(t) == bool(seconds)


def test_a_check_leaves_no_process_or_folder(forked, sandbox):
    forked(RIGHT)  # a process's first check makes the network's folder
    before = set(psutil.Process().children()), set(os.listdir(sandbox))
    forked(RIGHT)
    assert (set(psutil.Process().children()), set(os.listdir(sandbox))) == before


def test_an_error_that_the_check_staged_is_not_blamed_on_the_answer(sandbox):
    exercise = catalog.exercise("auditable-job")
    said = judge_source(exercise, exercise.solution.replace("as warehouse, warehouse:", "as warehouse:"))
    assert said.message.startswith("The table holds") and not said.line
