from airflow.sdk import BaseHook

from hooklab.checking import expect

NAME = "GateHook"


def check(t, GateHook):
    expect.subclass(t, GateHook, NAME, BaseHook)
    path = t.folder / f"{t.word()}.txt"
    path.write_text("OPEN")
    conn_id = t.connection(f"gate_{t.word()}", conn_type="generic", host=str(path))
    hook = GateHook(conn_id)
    expect.nothing_at_parse_time(t, "Your constructor", "Look it up in `is_open`.")
    for state, wanted in (("OPEN", True), ("CLOSED", False)):
        path.write_text(state)
        got, error = t.attempt(hook.is_open)
        expect.its_connection(t, conn_id, "weather")
        if error:
            raise error
        message = f"The file says `{state}`, and `is_open()` returned `{got!r:.60}`. It should return `{wanted}`."
        t.expect(got is wanted, "says whether the gate is open", message)
