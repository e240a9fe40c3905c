from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook


class PropertyHook(AmplitudeTaxonomyHook):
    def upsert_property(self, event_type, name, value_type, is_required):
        return self.upsert_event_property(name, event_type, type=value_type, is_required=is_required)
