import errno
import subprocess
import sys
from importlib import metadata

import pytest

from hooklab import doctor


def test_a_good_machine_runs_a_real_hook_call(command, tmp_path):
    result = command("doctor", tmp_path / "not made yet")
    assert result.returncode == 0, result.stdout
    assert "hook called the practice API\nReady for the course." in result.stdout


def refuse(number):
    def raiser(*args, **kwargs):
        raise OSError(number, errno.errorcode[number])

    return raiser


def with_version(name, version, real=metadata.version):
    return lambda asked: real(asked) if asked != name else version or real("not-installed")


@pytest.mark.parametrize(
    "owner, name, value, found, mend",
    [
        (sys, "version_info", (3, 10, 12), "Python 3.10.12 will not do", "PYTHON=python3.12"),
        (sys, "version_info", (3, 15, 0), "Python 3.15.0 will not do", "3.11 to 3.14"),
        (doctor.platform, "system", lambda: "Windows", "native Windows", "WSL 2"),
        (metadata, "version", with_version("vcrpy", "1.0"), "stale: vcrpy is 1.0", "make start"),
        (metadata, "version", with_version("trustme", None), "broken or missing", "make start"),
        (doctor.shutil, "which", lambda name: name == "bash", "need curl", "apt install curl"),
        (doctor.tempfile, "TemporaryFile", refuse(errno.EACCES), "Cannot write in", "DIR="),
        (doctor, "free_memory", lambda: 3 * 10**8, "Only 0.3 GB", "Close other programs"),
        (doctor.socket, "create_connection", refuse(errno.EPERM), "are blocked", "firewall"),
        (doctor, "IN_A_KERNEL", "import not_installed", "hook call failed: ModuleNotFoundError", "make start"),
    ],
)
def test_each_problem_is_found_with_its_mend(monkeypatch, tmp_path, owner, name, value, found, mend):
    with monkeypatch.context() as patch:
        patch.setattr(owner, name, value)
        [problem] = [line for _, line in doctor.examine(tmp_path) if line.startswith("PROBLEM")]
    assert found in problem and mend in problem


def test_it_runs_with_nothing_installed(tmp_path):
    result = subprocess.run([sys.executable, "-I", "-S", doctor.__file__, tmp_path], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "") and "there is no hooklab" in result.stdout
