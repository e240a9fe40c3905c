from hooklab_provider.hooks.amplitude import AmplitudeTaxonomyHook
from hooklab_provider.hooks.notion import NotionHook
from hooklab_provider.notion_values import plain_values


def whole_plan(data_source_id):
    plan = {}
    for page in NotionHook("notion").iter_rows(data_source_id):
        row = plain_values(page)
        name = row["Event"].strip()
        if name and row["Status"] in ("Approved", "Retired"):
            if name in plan:
                raise ValueError(f"The plan has more than one row for {name!r}.")
            plan[name] = row
    return plan


def apply_row(amplitude, name, row):
    if row["Status"] == "Approved":
        description = row["Description"] or None
        amplitude.upsert_event_type(name, description, category=row["Category"])
        for event_property in row["Properties"]:
            amplitude.upsert_event_property(event_property, name)
    elif amplitude.get_event_type(name) is not None:
        amplitude.delete_event_type(name)


def sync(data_source_id):
    amplitude = AmplitudeTaxonomyHook("amplitude")
    plan = whole_plan(data_source_id)
    for name, row in plan.items():
        apply_row(amplitude, name, row)
