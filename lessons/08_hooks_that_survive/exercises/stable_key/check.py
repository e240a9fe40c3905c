NAME = "alert_key"


def check(t, alert_key):
    run_id, next_run_id = (f"scheduled__2026-10-01T{hour}:00:00+00:00" for hour in ("05", "06"))
    key = alert_key(run_id, "OSL")
    t.expect(isinstance(key, str), "returns a string", f"`alert_key` returned `{key!r:.80}`. A header needs a string.")
    t.clock.skip(86_400)
    again = alert_key(run_id, "OSL")
    t.expect(
        again == key,
        "gives every try the same key",
        f"One try got `{key:.80}`, and the next got `{again!s:.80}`. Use nothing random, and not the time.",
    )
    t.expect(
        alert_key(next_run_id, "OSL") != key,
        "tells runs apart",
        f"Two runs both got `{key:.80}`, so the second run's alert would never be created. Use `run_id`.",
    )
    t.expect(
        alert_key(run_id, "BGO") != key,
        "depends on the station",
        f"Two stations both got `{key:.80}`, so the service would refuse the second alert. Use `station`.",
    )
