import csv
from pathlib import Path

from airflow.sdk import BaseHook


class ScanHook(BaseHook):
    def __init__(self, scan_conn_id="scans_default"):
        super().__init__()
        self.scan_conn_id = scan_conn_id

    def scans(self, depot):
        folder = Path(self.get_connection(self.scan_conn_id).host)
        if not folder.is_dir():
            raise FileNotFoundError(f"The folder of {self.scan_conn_id} is missing.")
        path = folder / f"{depot}.csv"
        if not path.exists():
            return []
        with path.open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))
