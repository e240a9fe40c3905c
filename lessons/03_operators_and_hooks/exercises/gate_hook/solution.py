from pathlib import Path

from airflow.sdk import BaseHook


class GateHook(BaseHook):
    def __init__(self, gate_conn_id):
        super().__init__()
        self.gate_conn_id = gate_conn_id

    def is_open(self):
        connection = self.get_connection(self.gate_conn_id)
        return Path(connection.host).read_text(encoding="utf-8") == "OPEN"
