"""What is recorded and audited. A job takes no arguments, does one thing with the hook, and returns the result.

CHANGE: write jobs for your API, and record each as cassettes/JOB.yaml. README.md says how.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from airflow.sdk import ObjectStoragePath

from your_provider.hooks import exports
from your_provider.hooks.api import YourApiHook


def list_invoices():
    hook = YourApiHook()
    return list(hook.iter_records("v1/invoices", {"limit": 2}))  # small pages, so that there are several


def export_invoices():
    hook = YourApiHook()
    with TemporaryDirectory() as folder:
        exports.export_invoices(hook, ObjectStoragePath(folder) / "invoices.csv")
        return Path(folder, "invoices.csv").read_bytes()
