from .._runs import expect_reading, parse

NAME = "oslo_reading"


def check(t, oslo_reading):
    advice = "The body of a `@task` is plain Python, so ask for `ds` as a parameter."
    expect_reading(t, parse(t, oslo_reading), "OSL", t.day(), advice)
