"""Callbacks that leave a line in a file beside this one, whichever process calls them."""

from pathlib import Path

from airflow.sdk import BaseNotifier


def leave(line):
    with Path(__file__).with_name("effects.txt").open("a") as file:
        file.write(line + "\n")


def says(what):
    return lambda context: leave(f"{context['dag'].dag_id}: {context['ti'].task_id} {what} {context['ti'].try_number}")


def reason(context):
    leave(f"{context['dag'].dag_id}: ended for {context['reason']}")


def breaks(context):
    raise OSError("the pager is off")


def late(context):
    leave("unscheduled: the deadline passed")


class Tell(BaseNotifier):
    template_fields = ("text",)

    def __init__(self, text):
        super().__init__()
        self.text = text

    def notify(self, context):
        leave(f"{context['dag'].dag_id}: {self.text}")
