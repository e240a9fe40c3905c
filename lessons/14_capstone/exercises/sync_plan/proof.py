from hooklab.checking import Right, Wrong

UPSERT = 'amplitude.upsert_event_type(name, description, category=row["Category"])'

RIGHT = [
    Right(file="example_dag"),
    Right(file="own_hooks"),
    Right(
        change={
            ("for name, row in plan.items(): apply_row(amplitude, name, row)"): (
                "errors = []\n"
                "for name, row in sorted(plan.items()):\n"
                "    try:\n"
                "        apply_row(amplitude, name, row)\n"
                "    except Exception as error:\n"
                "        errors.append(error)\n"
                "if errors:\n"
                '    raise ExceptionGroup("sync", errors)'
            )
        }
    ),
]
WRONG = [
    Wrong("leaves everything else alone", "It is blank in Notion", change={"or None": ""}),
    Wrong(
        "writes only what differs",
        "you still sent `DELETE",
        file="own_hooks",
        change={"if found:": "if True:", '"DELETE", path': '"DELETE", path, [400]'},
    ),
    Wrong("strips the spaces", "Strip each name", file="own_hooks", change={".strip()": ""}),
    Wrong("deletes Retired event types", "spaces around the name", change={".strip()": ".rstrip()"}),
    Wrong(
        "deletes nothing if the plan is bad",
        "differed only by a space",
        change={"if name in plan:": 'if row["Event"] in [other["Event"] for other in plan.values()]:'},
    ),
    Wrong(
        "deletes Retired event types",
        "is still in Amplitude",
        change={"amplitude.get_event_type(name) is not None": "False"},
    ),
    Wrong(
        "deletes Retired event types",
        "lists leave it out",
        change={
            "amplitude.get_event_type(name) is not None": (
                'name in [e["event_type"] for e in amplitude.list_event_types()]'
            )
        },
    ),
    Wrong(
        "leaves everything else alone",
        "Delete only an event type whose row is Retired",
        change={
            ".items(): apply_row(amplitude, name, row)": (
                ".items():\n"
                "    apply_row(amplitude, name, row)\n"
                "for event in amplitude.list_event_types():\n"
                '    if event["event_type"] not in plan:\n'
                '        amplitude.delete_event_type(event["event_type"])'
            )
        },
    ),
    Wrong(
        "copies each property",
        "may still lack some",
        change={UPSERT: f'if {UPSERT} == "unchanged":\n    return'},
    ),
    Wrong(
        "copies each description",
        "edited a row in Notion",
        file="own_hooks",
        change={"sorted(plan.items()):": 'sorted(plan.items()):\n    if cells["Synced"]:\n        continue'},
    ),
    Wrong("finishes without raising", "met a few 429s", change={'Hook("amplitude")': 'Hook("amplitude", attempts=1)'}),
    Wrong(
        "waits as long as Retry-After says",
        "you asked again sooner",
        file="own_hooks",
        change={'int(response.headers.get("Retry-After", 2**attempt))': "0.1"},
    ),
    Wrong(
        "deletes nothing if the plan is bad",
        "`incomplete`, and you sent a `DELETE`",
        file="own_hooks",
        change={'assert "request_status" not in page': "pass"},
    ),
    Wrong(
        "deletes nothing if the plan is bad",
        "first page, and you sent a `DELETE`",
        change={"plan[name] = row": 'plan[name] = row\napply_row(AmplitudeTaxonomyHook("amplitude"), name, row)'},
    ),
    Wrong(
        "deletes nothing if the plan is bad",
        "two Approved rows",
        change={"if name in plan:": 'if plan.get(name, row)["Status"] != row["Status"]:'},
    ),
    Wrong("deletes nothing if the plan is bad", "a Retired row, and you", change={"if name in plan:": "if False:"}),
    Wrong(
        "raises when it cannot finish",
        "Airflow will not retry",
        change={
            ".items(): apply_row(amplitude, name, row)": (
                ".items():\n"
                "    try:\n"
                "        apply_row(amplitude, name, row)\n"
                "    except Exception as error:\n"
                "        print(error)"
            )
        },
    ),
    Wrong(
        "copies each description",
        "whose response was lost",
        file="own_hooks",
        change={"if text and": 'if (now["description"] or not found) and text and'},
    ),
    Wrong(
        "waits as long as Retry-After says",
        "you asked again sooner",
        file="own_hooks",
        change={'int(response.headers.get("Retry-After", 2**attempt))': "10"},
    ),
    Wrong(
        "deletes nothing if the plan is bad",
        "two Retired rows",
        change={"if name in plan:": 'if name in plan and "Approved" in (row["Status"], plan[name]["Status"]):'},
    ),
    Wrong("copies each event type", "is not in Amplitude", change={".strip()": ".strip().lower()"}),
]
