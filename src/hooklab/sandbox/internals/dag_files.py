"""Which files the real DAG processor reads. Run as a program, it lists those of a folder, as JSON."""

import json
import sys
from pathlib import Path
from zipfile import ZipFile

from airflow.utils.file import list_py_file_paths, might_contain_dag_via_default_heuristic


def might_contain_dag(file_path: str, zip_file: ZipFile | None = None) -> bool:
    """Airflow's own test for a DAG file, but false for JupyterLab's checkpoints.

    JupyterLab keeps a copy of each file that it opens. That copy has the same DAG id, and may have older code.
    """
    is_copy = Path(file_path).parent.name == ".ipynb_checkpoints"
    return not is_copy and might_contain_dag_via_default_heuristic(file_path, zip_file)


if __name__ == "__main__":
    folder = sys.argv[1]
    print(json.dumps(sorted(str(Path(path).relative_to(folder)) for path in list_py_file_paths(folder))))
