from airflow.sdk import BaseOperator

from hooklab.checking import expect

from .._runs import expect_reading, parse

NAME = "ReadingOperator"


def check(t, ReadingOperator):
    expect.subclass(t, ReadingOperator, NAME, BaseOperator)
    station = t.station()["id"]
    templates = {"station": "{{ params.station }}", "day": "{{ ds }}"}
    dag = parse(t, lambda: ReadingOperator(task_id="read", **templates), params={"station": station})
    expect_reading(t, dag, station, t.day(), "List both attributes in `template_fields`.")
