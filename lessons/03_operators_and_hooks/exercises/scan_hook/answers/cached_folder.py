import csv
import os
from functools import cached_property

from airflow.sdk import BaseHook


class ScanHook(BaseHook):
    default_conn_name = "scans_default"

    def __init__(self, *, scan_conn_id=None):
        super().__init__()
        self.id = scan_conn_id or self.default_conn_name

    @cached_property
    def folder(self):
        return BaseHook.get_connection(self.id).host

    def scans(self, depot):
        if depot + ".csv" not in os.listdir(self.folder):
            return []
        with open(os.path.join(self.folder, depot + ".csv"), encoding="utf-8") as file:
            return [dict(parcel=parcel, city=city) for parcel, city in list(csv.reader(file))[1:]]
