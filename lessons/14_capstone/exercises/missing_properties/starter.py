from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook


def sync_event(name, properties):
    amplitude = AmplitudeTaxonomyHook("amplitude")
    outcome = amplitude.upsert_event_type(name)
    if outcome == "created":
        for event_property in properties:
            amplitude.upsert_event_property(event_property, name)
