NAME = "sync_event"

STARTS = {
    None: "The event type was new",
    0: "The event type existed with no properties",
    1: "The event type existed with one of its two properties",
}


def check(t, sync_event):
    for count, start in STARTS.items():
        name, properties = t.word(), [t.word(), t.word()]
        if count is not None:
            t.amplitude.add("event", name)
            for event_property in properties[:count]:
                t.amplitude.add("event-property", event_property, name)
        sync_event(name, list(properties))
        held = {item.name for item in t.amplitude.items if item.event_type == name and not item.gone}
        missing = sorted(set(properties) - held)
        point = "sets up a new event type" if count is None else "finishes the work after a crash"
        t.expect(
            not missing, point, f"{start}. After your call, it lacks `{missing}`. Upsert each property every time."
        )
