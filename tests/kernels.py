"""A real Jupyter kernel, driven as JupyterLab drives it."""

import queue
import time
from contextlib import contextmanager

from jupyter_client.manager import start_new_kernel


class Kernel:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def run(self, code, interrupt_after=None, limit=120, cell_id=None):
        """A cell's text output. Raises if the kernel hangs."""
        content = {"code": code, "silent": False, "allow_stdin": False, "stop_on_error": False}
        request = self.client.session.msg("execute_request", content, metadata={"cellId": cell_id})
        self.client.shell_channel.send(request)
        asked, shown = request["header"]["msg_id"], []
        start = time.monotonic()
        while (waited := time.monotonic() - start) < limit:
            if interrupt_after is not None and waited >= interrupt_after:
                self.manager.interrupt_kernel()
                interrupt_after = None
            try:
                message = self.client.get_iopub_msg(timeout=0.005)
            except queue.Empty:
                continue
            if message["parent_header"].get("msg_id") != asked:
                continue
            content = message["content"]
            if content.get("execution_state") == "idle":
                return "\n".join(shown).strip()
            if "ename" in content:
                shown.append(f"{content['ename']}: {content['evalue']}")
            elif "text" in content or "data" in content:
                shown.append(content.get("text") or content["data"]["text/plain"])
        raise TimeoutError(f"The kernel hung in:\n{code}\n{shown}")


@contextmanager
def started(folder, environment):
    manager, client = start_new_kernel(startup_timeout=180, cwd=str(folder), env=environment)
    try:
        yield Kernel(manager, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
