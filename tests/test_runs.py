"""`lab.run`, and each place where it must behave like a scheduler although `dag.test()` does not."""

import asyncio
import io
import logging
import os
import signal
import socket
import subprocess
import sys
import time
import warnings
from datetime import datetime, timedelta

import pytest

from hooklab.errors import CourseError


@pytest.fixture
def sdk(lab):
    import airflow.sdk

    return airflow.sdk


def test_an_edited_dag_runs_again(lab, sdk):
    with sdk.DAG("edited") as dag:
        sdk.task(lambda: "5", task_id="first")()
    assert lab.run(dag).xcom("first") == "5"
    with sdk.DAG("edited") as dag:
        numbers = sdk.task(lambda: [1, 2], task_id="numbers")()
        sdk.task(lambda n: (n, n * 2), task_id="double").expand(n=numbers)
    run = lab.run(dag)
    assert [run.state, run.xcom("double[1]")] == ["success", (2, 4)]
    assert "t0 --> t1" in run._graph() and "t0 --> t2" in run._graph() and "first" not in repr(run)


def test_a_failed_task_shows_its_own_error_and_retries_skip_long_waits(lab, sdk):
    with sdk.DAG("fails") as dag:
        sdk.task(lambda: {}["city"], task_id="bad", retries=1)() >> sdk.task(lambda: 1, task_id="later")()
    assert repr(lab.run(dag)).splitlines() == [
        "Run of fails: failed",
        "  bad | ✗ failed, 2 tries | KeyError: 'city'",
        "  later | ↯ upstream_failed",
        "Skipped the retry delay of bad: a scheduler would wait 0:05:00.",
    ]


def test_a_run_leaves_nothing_behind(lab, sdk):
    with sdk.DAG("params", params={"n": 1}) as dag:
        sdk.task(lambda params=None: params["n"], task_id="n")()
    before = dict(os.environ), signal.getsignal(signal.SIGTERM)
    assert [lab.run(dag, params={"n": 5}).xcom("n"), lab.run(dag).xcom("n")] == [5, 1]
    assert (dict(os.environ), signal.getsignal(signal.SIGTERM)) == before


def test_logs_and_errors_are_masked_as_on_a_worker(lab, sdk, capsys):
    def leak():
        password = sdk.BaseHook.get_connection("weather").password
        print("printed", password)
        logging.getLogger("mine").warning("logged %s", password)
        raise ValueError(password)

    with sdk.DAG("leak") as dag:
        sdk.task(leak)()
    log = lab.run(dag).log("leak").text
    assert log.splitlines() == ["INFO - printed ***", "WARNING - logged ***", "ERROR - ValueError: ***"]
    assert capsys.readouterr() == ("", "")


def test_the_log_keeps_fields_and_causes_and_survives_a_slip(lab, sdk):
    def logs():
        sdk.BaseHook().log.warning("sending", to={"city": "Oslo"})
        try:
            {}["city"]
        except KeyError:
            logging.getLogger("mine").exception("caught")
        logging.root.handle(logging.makeLogRecord({"name": "mine", "msg": "got", "args": (3,)}))

    with sdk.DAG("logs") as dag:
        sdk.task(logs)()
    first, second, third, _ = lab.run(dag).log("logs").text.splitlines()
    assert (first, second) == ("WARNING - sending to={'city': 'Oslo'}", "ERROR - caught (KeyError: 'city')")
    assert third.startswith("ERROR - Logging error: TypeError")


def test_runs_that_cannot_start_say_why(lab, sdk):
    with sdk.DAG("late", start_date=datetime(2026, 11, 1), params={"n": sdk.Param(1, type="integer")}) as late:
        sdk.task(lambda: 1, task_id="a")()
    with sdk.DAG("cycle") as cycle:
        a, b = (sdk.task(lambda: 1, task_id=name)() for name in "ab")
        a >> b >> a
    for dag, options, said in [
        (late, {"logical_date": "2026-10-31"}, "outside the DAG's start_date"),
        (late, {"logical_date": "2026-11-02", "params": {"n": "x"}}, "not of type 'integer'"),
        (late, {"logical_date": "2999-01-01"}, "Choose a date in the past"),
        (late, {"logical_date": "soon"}, "is not a date"),
        (cycle, {}, "Cycle"),
        (sdk.DAG("empty"), {}, "has no tasks"),
        (sdk.dag(lambda: None), {}, "Call it first"),
    ]:
        with pytest.raises(CourseError, match=said):
            lab.run(dag, **options)


@pytest.mark.parametrize("start, date", [(2020, "2026-10-01"), (2026, "2026-11-01"), (2999, None)])
def test_the_default_logical_date_suits_the_start_date(lab, sdk, start, date):
    with sdk.DAG("starts", start_date=datetime(start, 11, 1)) as dag:
        sdk.task(lambda ds=None: ds, task_id="a")()
    run = lab.run(dag)
    assert (run.state, run.xcom("a")) == ("success", date)


def test_a_run_that_never_ends_is_stopped(lab, sdk):
    with sdk.DAG("stuck") as dag:
        sdk.task(lambda: time.sleep(600), task_id="a")()
    with pytest.raises(CourseError, match="was stopped"):
        lab.run(dag, limit=1)


def test_templates_render_for_a_chosen_interval(lab, sdk):
    with sdk.DAG("dates") as dag:
        sdk.task(lambda text: text, task_id="a")("{{ ds }} {{ data_interval_end | ds }}")
    run = lab.run(dag, data_interval=("2026-03-04", "2026-03-05"))
    assert "('{{ ds }} {{ data_interval_end | ds }}',) | ['2026-03-04 2026-03-05']" in run.rendered("a").text
    assert "'ds' is undefined" in repr(lab.run(dag, logical_date=None))


@pytest.fixture
def deferring(sdk):
    from airflow.triggers.base import BaseTrigger, TriggerEvent

    class Waits(BaseTrigger):
        def __init__(self, how):
            self.how = how

        def serialize(self):
            return f"{__name__}.Waits", {"how": self.how}

        async def run(self):
            while self.how == "for ever":
                await asyncio.sleep(0.01)
            while self.how == "blocking":
                time.sleep(0.01)
            yield TriggerEvent({"fires": "event"}[self.how])

    class Defers(sdk.BaseOperator):
        def execute(self, context):
            seconds = 0.3 if context["params"]["how"] in ("for ever", "blocking") else 60
            trigger, limit = Waits(context["params"]["how"]), timedelta(seconds=seconds)
            self.defer(trigger=trigger, method_name="resume", kwargs={"kept": (1, 2)}, timeout=limit)

        def resume(self, context, event, kept):
            return event, kept

    globals()["Waits"] = Waits
    with sdk.DAG("defers", params={"how": ""}) as dag:
        Defers(task_id="a", retries=1)
    return dag


@pytest.mark.parametrize(
    "how, shown",
    [
        ("fires", "✓ success | ('event', (1, 2))"),
        ("raises", "✗ failed, 2 tries | TaskDeferralError: Trigger failure (KeyError: 'raises')"),
        ("for ever", "TaskDeferralTimeout: Trigger timeout"),
        ("blocking", "TaskDeferralTimeout: Trigger timeout"),
    ],
)
def test_deferral_inside_a_running_event_loop(lab, deferring, how, shown):
    async def like_a_kernel():
        run = lab.run(deferring, params={"how": how})
        await asyncio.sleep(0)
        return run

    assert shown in repr(asyncio.run(like_a_kernel()))


def test_a_trigger_that_asks_airflow_from_a_thread_shares_a_run_with_other_tasks(lab, sdk, monkeypatch):
    from airflow.providers.standard.sensors.external_task import ExternalTaskSensor
    from airflow.providers.standard.sensors.time_delta import WaitSensor

    from hooklab.sandbox.internals import runner

    monkeypatch.setattr(runner, "TICK", 0.001)  # end each turn while the trigger's thread is still asking
    with sdk.DAG("shared") as dag:
        last = WaitSensor(task_id="first", time_to_wait=timedelta(seconds=0.1), deferrable=True)
        for number in range(5):
            last = last >> sdk.task(lambda: 1, task_id=f"step{number}")()
        watch = {"external_dag_id": "shared", "external_task_id": "step4", "poke_interval": 0.001}
        ExternalTaskSensor(task_id="watch", deferrable=True, **watch)
    assert (run := lab.run(dag)).state == "success", run


LESSON = """if True:
    import hooklab, os
    lab = hooklab.lesson("start-here")
    from airflow.sdk import DAG
    from airflow.providers.http.operators.http import HttpOperator
    with DAG("same") as dag:
        HttpOperator(task_id="a", http_conn_id="weather", method="GET", endpoint="v1/me")
    print(os.environ["AIRFLOW_HOME"], *(lab.run(dag).state for _ in range(3)))
"""


def test_two_lessons_run_at_once_and_leave_nothing(user_environment):
    start = [sys.executable, "-c", LESSON]
    for lesson in [subprocess.Popen(start, env=user_environment, stdout=subprocess.PIPE, text=True) for _ in "ab"]:
        home, *states = lesson.communicate(timeout=200)[0].split()
        assert states == ["success"] * 3 and not os.path.exists(home)


def test_an_airflow_imported_first_asks_for_a_restart(user_environment):
    script = "import sys; sys.modules['airflow'] = sys; import hooklab; hooklab.lesson('start-here')"
    result = subprocess.run([sys.executable, "-c", script], env=user_environment, capture_output=True, text=True)
    assert "Restart Kernel" in result.stderr


def test_a_long_log_keeps_its_end_and_a_long_line_is_whole(lab, sdk):
    def chatty():
        for number in range(3000):
            print("row", number)
        for _ in range(80_000):
            print(".", end="")

    with sdk.DAG("chatty") as dag:
        sdk.task(chatty)()
    lines = lab.run(dag).log("chatty").text.splitlines()
    assert lines[0] == "INFO - row 0" and "INFO - row 2999" in lines and "INFO - " + "." * 80_000 in lines
    assert int(lines[20].split()[1]) + 40 in (3001, 3002)


def test_the_advice_after_a_stop_fits_its_cause(lab, sdk, monkeypatch):
    def big():
        data = b"x" * 2**27
        time.sleep(60)
        return len(data)

    monkeypatch.setattr("hooklab_harness.watchdog.MAX_GROWTH", 2**26)
    with sdk.DAG("big") as dag:
        sdk.task(big)()
    with pytest.raises(CourseError, match="more than 64 MB of memory.*a part of the data") as raised:
        lab.run(dag)
    assert "limit=" not in str(raised.value)


@pytest.fixture
def notifier(sdk):
    """A notifier's class, and the list of what its instances have sent."""
    told = []

    class Tell(sdk.BaseNotifier):
        template_fields = ("text",)

        def __init__(self, text):
            super().__init__()
            self.text = text

        def notify(self, context):
            told.append(self.text)

    return Tell, told


def test_notifiers_are_called_and_rendered_afresh_in_each_run(lab, sdk, notifier):
    tell, told = notifier
    with sdk.DAG("vans", on_failure_callback=[lambda context: {}["pager"], tell("run {{ ds }}")]) as dag:
        sdk.task(lambda: 1 / 0, task_id="load", on_failure_callback=tell("task {{ ds }}"))()
        sdk.task(lambda n: n, task_id="each", on_success_callback=tell("each {{ ds }}")).expand(n=[1])
    for day in ("2026-03-04", "2026-03-05"):
        told.clear()
        assert "Callback failed dag_id='vans' (KeyError: 'pager')" in repr(lab.run(dag, logical_date=day))
        assert sorted(told) == [f"each {day}", f"run {day}", f"task {day}"]


def test_a_task_callback_that_raises_is_reported(lab, sdk):
    with sdk.DAG("paged") as dag:
        sdk.task(lambda: 1, task_id="a", on_success_callback=lambda context: {}["pager"])()
    run = lab.run(dag)
    assert run.state == "success" and "A callback of a raised" in repr(run) and "KeyError: 'pager'" in run.log("a").text


def test_an_exit_in_a_callback_ends_only_that_callback(lab, sdk):
    leave = dict.fromkeys(["on_success_callback", "on_failure_callback"], lambda context: sys.exit(3))
    with sdk.DAG("exits", default_args=leave, **leave) as dag:
        sdk.task(lambda: 1, task_id="good")() >> sdk.task(lambda: 1 / 0, task_id="bad")()
    run = lab.run(dag)
    assert [task.state for task in run.data.tasks.values()] == ["success", "failed"]
    assert "SystemExit: 3" in run.data.notes[-1]


def test_a_dag_callback_that_never_ends_is_stopped(lab, sdk):
    from airflow.providers.standard.operators.empty import EmptyOperator

    with sdk.DAG("hangs", on_success_callback=lambda context: time.sleep(600)) as dag:
        EmptyOperator(task_id="a")
    with pytest.raises(CourseError, match="was stopped"):
        lab.run(dag, limit=2)


def test_a_trigger_that_ends_its_task_has_the_tasks_callback_called(lab, sdk, notifier):
    from airflow.triggers.base import BaseTrigger, TaskFailedEvent

    class Ends(BaseTrigger):
        def serialize(self):
            return f"{__name__}.Ends", {}

        async def run(self):
            yield TaskFailedEvent()

    class Defers(sdk.BaseOperator):
        def execute(self, context):
            self.defer(trigger=Ends(), method_name="execute")

    globals()["Ends"] = Ends
    tell, told = notifier
    with sdk.DAG("ends") as dag:
        Defers(task_id="a", on_failure_callback=tell("{{ ti.task_id }} failed"))
    assert (lab.run(dag).state, told) == ("failed", ["a failed"])


def process_settings():
    umask = os.umask(0)
    os.umask(umask)
    mine = logging.getLogger("parity")
    return repr(
        [
            [os.getcwd(), os.environ.get("TZ"), time.tzname, sys.path, umask, socket.getdefaulttimeout()],
            [signal.getsignal(signal.SIGUSR2), signal.getitimer(signal.ITIMER_REAL), warnings.filters],
            [mine.level, mine.handlers, mine.isEnabledFor(logging.ERROR), logging.root.level],
        ]
    )


def test_a_task_changes_no_setting_for_the_next_task_or_the_notebook(lab, sdk):
    from hooklab.sandbox.internals import runner

    runner.warm_up()  # Airflow's imports add warnings filters of their own
    seen = []

    def untidy():
        seen.append(process_settings())
        os.chdir("/")
        os.environ["TZ"] = "UTC+5"
        time.tzset()
        sys.path.append("/nowhere")
        os.umask(0o777)
        socket.setdefaulttimeout(99)
        signal.signal(signal.SIGUSR2, signal.SIG_IGN)
        signal.alarm(500)
        warnings.filterwarnings("ignore", "untidy")
        logging.getLogger("parity").setLevel(logging.CRITICAL)
        logging.getLogger("parity").addHandler(logging.NullHandler())
        logging.root.setLevel(logging.CRITICAL)
        logging.disable()
        sys.stdout = sys.stderr = io.StringIO()

    with sdk.DAG("untidy") as dag:
        sdk.task(untidy)() >> sdk.task(lambda: seen.append(process_settings()), task_id="next")()
    before = process_settings(), sys.stdout, sys.stderr
    assert lab.run(dag).state == "success" and seen[0] == seen[1]
    assert (process_settings(), sys.stdout, sys.stderr) == before


def test_each_try_and_run_gets_the_operator_as_it_was_written(lab, sdk):
    class Remembers(sdk.BaseOperator):
        def __init__(self, notes, **kwargs):
            super().__init__(**kwargs)
            self.notes = notes

        def execute(self, context):
            self.notes["tries"].append(context["ti"].try_number)
            assert context["ti"].try_number == 2
            return self.notes["tries"]

    with sdk.DAG("remembers", default_args={"retries": 1}) as dag:
        Remembers(notes={"tries": []}, task_id="plain")
        Remembers.partial(task_id="mapped").expand(notes=[{"tries": []}])
    for run in (lab.run(dag), lab.run(dag)):
        assert run.xcom("plain") == run.xcom("mapped[0]") == [2]


def test_stderr_and_warnings_go_to_the_tasks_log(lab, sdk, capsys):
    def grumbles():
        print("oh dear", file=sys.stderr)
        warnings.warn("careful", stacklevel=1)

    with sdk.DAG("grumbles") as dag:
        sdk.task(grumbles)()
    assert lab.run(dag).data.tasks["grumbles"].log[:2] == ["ERROR - oh dear", "WARNING - UserWarning: careful"]
    assert capsys.readouterr() == ("", "")


def test_dagrun_timeout_fails_the_run_and_says_which_task_was_not_stopped(lab, sdk, notifier):
    tell, told = notifier
    with sdk.DAG("overdue", dagrun_timeout=timedelta(seconds=3), on_failure_callback=tell("{{ reason }}")) as dag:
        sdk.task(lambda: time.sleep(3), task_id="slow")() >> sdk.task(lambda: 1, task_id="later")()
    run = lab.run(dag)
    assert (run.state, run.data.tasks["later"].state, told) == ("failed", "skipped", ["timed_out"])
    assert "Let slow finish" in repr(run)


def test_an_edited_asset_runs_again(lab, sdk):
    for uri in ("file:///first", "file:///second"):
        with sdk.DAG("writes") as dag:
            sdk.task(lambda: 1, task_id="a", outlets=[sdk.Asset("rows", uri=uri)])()
        assert (run := lab.run(dag)).state == "success", run


def test_a_run_says_what_only_a_scheduler_or_a_person_could_do(lab, sdk):
    from airflow.providers.standard.operators.hitl import HITLOperator
    from airflow.providers.standard.operators.trigger_dagrun import TriggerDagRunOperator

    with sdk.DAG("beyond") as dag:
        sdk.task(lambda n: n, task_id="each", pool="api", queue="big").expand(n=[1])
        TriggerDagRunOperator(task_id="again", trigger_dag_id="beyond")
        HITLOperator(task_id="ask", subject="Ship?", options=["yes"])
        HITLOperator(
            task_id="brief", subject="Ship?", options=["yes"], defaults="yes", response_timeout=timedelta(0, 1)
        )
    run = lab.run(dag)
    for said in ["pool of each", "queue of each", "again triggers stays queued", "ask asked for a person's answer"]:
        assert said in repr(run)
    assert (run.state, run.data.tasks["brief"].state) == ("running", "success")
