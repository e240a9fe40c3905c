from pathlib import Path

from airflow.sdk import BaseHook


class GateHook(BaseHook):
    def __init__(self, gate_conn_id):
        raise NotImplementedError

    def is_open(self):
        raise NotImplementedError
