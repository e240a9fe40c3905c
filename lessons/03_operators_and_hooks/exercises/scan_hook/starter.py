import csv
from pathlib import Path

from airflow.sdk import BaseHook


class ScanHook(BaseHook):
    def __init__(self, scan_conn_id):
        raise NotImplementedError

    def scans(self, depot):
        raise NotImplementedError
