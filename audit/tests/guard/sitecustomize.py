"""On the PYTHONPATH of every process under test: refuses, and reports, any connection beyond loopback."""

import os
import sys

LOOPBACK = (None, "", "127.0.0.1", "::1", "localhost")


def refuse_outside(event, args):
    if event in ("socket.connect", "socket.sendto", "socket.bind") and isinstance(args[1], tuple):
        host = args[1][0] or "0.0.0.0"
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = args[0].decode() if isinstance(args[0], bytes) else args[0]
    else:
        return
    if host not in LOOPBACK:
        with open(os.environ.get("GUARD_REPORT", os.devnull), "a") as report:
            print(event, host, file=report)
        raise OSError(f"The tests allow loopback only, not {host}")


sys.addaudithook(refuse_outside)
