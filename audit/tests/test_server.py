import logging
import threading

from hooklab_harness.messages import Reply
from hooklab_harness.server import Server


def test_a_server_starts_and_ends_in_silence(caplog):
    caplog.set_level(logging.DEBUG)
    before = set(threading.enumerate())
    server = Server(lambda request: Reply(200))
    [thread] = set(threading.enumerate()) - before
    server.close()
    thread.join(30)
    assert not thread.is_alive() and [each for each in caplog.records if each.name.startswith("uvicorn")] == []
