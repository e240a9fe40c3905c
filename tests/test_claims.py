"""What the lessons say of Airflow and urllib3, where no cell shows it. Each claim is put to the real code."""

import threading
from datetime import UTC, datetime, timedelta

import pytest
import requests
from requests.adapters import HTTPAdapter
from urllib3 import Retry

DAY = "2026-10-09"
LIMIT = timedelta(seconds=2)


def outcome(t, operator, **arguments):
    """Run one task, and return its result."""
    dag, _ = t.dag(lambda: operator(task_id="only", **arguments))
    return t.run(dag).tasks["only"]


def forecast_wait(t, **arguments):
    from airflow.providers.http.sensors.http import HttpSensor

    return outcome(t, HttpSensor, http_conn_id="weather", endpoint=f"v1/forecasts/{DAY}", **arguments)


# Lesson 08: a long Retry-After


@pytest.mark.parametrize(("options", "sleep"), [({}, 3600), ({"retry_after_max": 300}, 300)])
def test_a_plain_retry_adapter_never_gives_up_on_a_long_wait(t, options, sleep):
    from airflow.providers.http.hooks.http import HttpHook

    retry = Retry(total=3, status_forcelist=[429], **options)
    t.weather.fail_next(429, retry_after=3600, times=None)
    with pytest.raises(requests.exceptions.RetryError):
        HttpHook("GET", "weather", adapter=HTTPAdapter(max_retries=retry)).run("v1/me")
    assert t.clock.sleeps == [sleep] * 3
    assert len(t.wire) == 4


# Lessons 08, 11 and 12: which limit covers which stretch


def slow_sensor(seconds):
    """A sensor whose every poke takes that long, on the real clock, and says "not yet"."""
    from airflow.sdk import BaseSensorOperator

    class SlowSensor(BaseSensorOperator):
        def poke(self, context):
            threading.Event().wait(seconds)
            return False

    return SlowSensor


def test_execution_timeout_ends_a_poking_wait_and_is_retried(t):
    task = outcome(t, slow_sensor(0.1), poke_interval=0, timeout=20, execution_timeout=LIMIT / 4, retries=1)
    assert (task.state, task.tries) == ("failed", 2)
    assert task.error.startswith("AirflowTaskTimeout")


def test_only_timeout_ends_a_rescheduled_wait(t):
    waiting = {"mode": "reschedule", "poke_interval": 600, "timeout": 3300}
    task = outcome(t, slow_sensor(0.4), execution_timeout=LIMIT, retries=1, **waiting)
    assert (task.state, task.tries, len(task.turns)) == ("failed", 1, 7)  # seven pokes add up to more than the limit
    assert task.error.startswith("AirflowSensorTimeout")


def deferring_operator(wait, timeout=None, work=0):
    from airflow.providers.standard.triggers.temporal import TimeDeltaTrigger
    from airflow.sdk import BaseOperator

    class DeferringOperator(BaseOperator):
        def execute(self, context):
            threading.Event().wait(work)
            self.defer(trigger=TimeDeltaTrigger(wait), method_name="finish", timeout=timeout)

        def finish(self, context, event):
            threading.Event().wait(work)

    return DeferringOperator


def test_execution_timeout_starts_afresh_on_resuming(t):
    task = outcome(t, deferring_operator(timedelta(0), work=1.1), execution_timeout=LIMIT)
    assert task.state == "success"


def test_an_operator_whose_deferral_times_out_is_retried(t):
    task = outcome(t, deferring_operator(timedelta(hours=1), timeout=timedelta(seconds=0.2)), retries=1)
    assert (task.state, task.tries) == ("failed", 2)
    assert task.error.startswith("TaskDeferralTimeout")


def test_time_sensor_and_http_operator_defer_with_no_timeout(t):
    from airflow.providers.http.operators.http import HttpOperator
    from airflow.providers.standard.sensors.time import TimeSensor
    from airflow.sdk import DAG
    from airflow.sdk.exceptions import TaskDeferred

    options = {"deferrable": True, "execution_timeout": LIMIT}
    with DAG("unlimited") as dag:
        TimeSensor(task_id="time", target_time=datetime.max.time(), timeout=60, **options)
        HttpOperator(task_id="http", http_conn_id="weather", **options)
    for task in dag.tasks:
        with pytest.raises(TaskDeferred) as deferred:
            task.execute({})
        assert deferred.value.timeout is None


# Lessons 11 and 12: what soft_fail hides


def test_soft_fail_hides_an_airflow_fail_exception_from_a_poke(t):
    from airflow.sdk.exceptions import AirflowFailException

    def refuse(response):
        raise AirflowFailException("The report failed.")

    t.weather.publish_forecast(DAY)
    assert forecast_wait(t, soft_fail=True, response_check=refuse).state == "skipped"


def test_soft_fail_hides_a_poke_that_execution_timeout_cuts_short(t):
    assert outcome(t, slow_sensor(20), soft_fail=True, execution_timeout=LIMIT / 4).state == "skipped"


@pytest.mark.parametrize(
    ("way", "state"),
    [
        ({"mode": "poke"}, "failed"),
        ({"mode": "reschedule"}, "failed"),
        ({"deferrable": True, "timeout": 60}, "skipped"),
    ],
)
def test_soft_fail_hides_a_401_from_http_sensor_only_once_it_has_deferred(t, way, state):
    t.weather.fail_next(401, after=1, times=None)
    t.intercept("weather", lambda request, original: t.clock.skip(61 * len(t.wire)) or original(request))
    task = forecast_wait(t, soft_fail=True, poke_interval=0.1, **way)
    assert [exchange.reply.status for exchange in t.wire[:2]] == [404, 401]
    assert task.state == state


# Lesson 09: a manual run's interval


def midnight(month, day):
    return datetime(2026, month, day, tzinfo=UTC)


def published(lab, whole_days):
    """A daily DAG called `scans`, as Airflow's database holds it."""
    from airflow.models.serialized_dag import SerializedDagModel
    from airflow.providers.standard.operators.empty import EmptyOperator
    from airflow.sdk import DAG, CronDataIntervalTimetable

    schedule = CronDataIntervalTimetable("0 0 * * *", timezone="UTC") if whole_days else "@daily"
    with DAG("scans", schedule=schedule) as dag:
        EmptyOperator(task_id="nothing")
    lab.run(dag, logical_date="2026-01-01")
    return SerializedDagModel.get_dag("scans")


@pytest.mark.parametrize(
    ("whole_days", "interval"),
    [(True, (midnight(12, 30), midnight(12, 31))), (False, (midnight(12, 31).replace(hour=9),) * 2)],
)
@pytest.mark.filterwarnings("ignore:Could not import graphviz")
def test_the_command_line_takes_the_interval_from_the_clock(lab, monkeypatch, whole_days, interval):
    from airflow.cli.cli_parser import get_parser
    from airflow.models.dagrun import DagRun

    published(lab, whole_days)
    monkeypatch.setenv("AIRFLOW__DATABASE__CHECK_MIGRATIONS", "False")  # the private database is made without them
    monkeypatch.setattr("airflow.api.common.trigger_dag.timezone.utcnow", lambda: midnight(12, 31).replace(hour=9))
    arguments = get_parser().parse_args(["dags", "trigger", "scans", "-l", "2026-09-20"])
    arguments.func(arguments)
    [run] = DagRun.find(dag_id="scans", logical_date=midnight(9, 20))
    assert (run.data_interval_start, run.data_interval_end) == interval
    assert not [option for option in vars(arguments) if "interval" in option]


@pytest.mark.parametrize(
    ("ends", "interval"),
    [
        ({}, (midnight(9, 19), midnight(9, 20))),
        (
            {"data_interval_start": midnight(9, 20), "data_interval_end": midnight(9, 21)},
            (midnight(9, 20), midnight(9, 21)),
        ),
    ],
)
def test_the_rest_api_takes_the_interval_from_the_request(lab, ends, interval):
    """The UI's Trigger form sends this body too."""
    from airflow.api_fastapi.core_api.datamodels.dag_run import TriggerDAGRunPostBody

    body = TriggerDAGRunPostBody(logical_date=midnight(9, 20), run_after=midnight(12, 31), **ends)
    assert body.validate_context(published(lab, whole_days=True))["data_interval"] == interval
