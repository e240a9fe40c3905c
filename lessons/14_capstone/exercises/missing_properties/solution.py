from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook


def sync_event(name, properties):
    amplitude = AmplitudeTaxonomyHook("amplitude")
    amplitude.upsert_event_type(name)
    for event_property in properties:
        amplitude.upsert_event_property(event_property, name)
