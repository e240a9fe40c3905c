import importlib
import sys

from hooklab_harness import interrupts

MODULE = """
import sys
from hooklab_harness.interrupts import may_interrupt

in_its_body = may_interrupt(sys._getframe())

class Task:
    in_its_body = may_interrupt(sys._getframe())

def run():
    return may_interrupt(sys._getframe())
"""


def test_an_interruptible_module_is_not_interrupted_while_it_is_imported(tmp_path, monkeypatch):
    (tmp_path / "a_task_runner.py").write_text(MODULE)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(interrupts, "_library_folders", [*interrupts._library_folders, f"{tmp_path}/"])
    monkeypatch.setitem(interrupts._rules, "a_task_runner", True)
    module = importlib.import_module("a_task_runner")
    del sys.modules["a_task_runner"]
    assert (module.in_its_body, module.Task.in_its_body, module.run()) == (False, False, True)
