"""The released course's own code, for making what it would have stored."""

import subprocess

from hooklab import catalog

COMMIT = "13edbdc"


def environment_of_release(environment, folder):
    """An environment in which Python finds that code, unpacked into `folder`. None if this clone lacks the commit."""
    packed = subprocess.run(["git", "archive", COMMIT], cwd=catalog.ROOT, capture_output=True)
    if packed.returncode:
        return None
    folder.mkdir()
    subprocess.run(["tar", "-x"], input=packed.stdout, cwd=folder, check=True)
    return environment | {"PYTHONPATH": f"{folder}/src:{folder}/provider:{environment['PYTHONPATH']}"}
