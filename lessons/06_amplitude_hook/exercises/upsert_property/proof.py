from hooklab.checking import Right, Wrong

RIGHT = [
    Right(file="lists_then_puts"),
    Right(file="providers_hook"),
]
WRONG = [
    Wrong(
        "restores a deleted property",
        "it still is",
        change={'self._request("POST", f"{path}/restore", data=scope)': 'return "unchanged"'},
    ),
    Wrong(
        "sets type and is_required",
        "deleted, with old fields",
        change={'self._request("PUT", path, data=update) #': "#"},
    ),
    Wrong(
        "writes only what differs",
        "comes back as a boolean",
        change={"== (value_type, is_required)": '== (value_type, form["is_required"])'},
    ),
    Wrong(
        "sets type and is_required",
        "there and required",
        change={"== (value_type, is_required)": '== (value_type, current["is_required"])'},
    ),
    Wrong(
        "changes only that property",
        "another property",
        change={
            'scope = {"event_type": event_type}': "scope = {}",
            ': return "unchanged" self._request("PUT", path, data=update)': (
                ':\n    return "unchanged"\nself._request("PUT", path, data=form)'
            ),
            'self._request("PUT", path, data=update) # it': 'self._request("PUT", path, data=form)  # it',
        },
    ),
    Wrong("names the event type", "/restore` had no `event_type`", change={'/restore", data=scope': '/restore"'}),
    Wrong(
        "asks for an override", "another type, and your `PUT` changed the shared", change={'"override"}': '"shared"}'}
    ),
    Wrong("asks for an override", "old fields, and your `PUT` changed the shared", change={"update) #": "form)  #"}),
    Wrong(
        "asks for an override",
        "another type, and your `PUT` changed the shared",
        change={', "overrideScope": "override"': ""},
    ),
    Wrong(
        "raises on other errors",
        "The read got `400`",
        change={'(error.status_code, error.message) != (400, "Not found")': "error.status_code != 400"},
    ),
    Wrong(
        "raises on other errors",
        "Page Not found",
        change={
            '(error.status_code, error.message) != (400, "Not found")': (
                'error.status_code != 400 or "Not found" not in error.message'
            )
        },
    ),
    Wrong("raises on other errors", "The create got `500`", change={"!= 409": "< 409"}),
    Wrong("encodes the name", "Encode the name", change={'quote(name, safe="")': "name"}),
    Wrong("runs", "must be true or false", change={"str(is_required).lower()": "is_required"}),
    Wrong(
        "keeps other fields",
        "did not survive",
        change={
            ': return "unchanged" self._request("PUT", path, data=update)': (
                ":\n"
                '    return "unchanged"\n'
                'self._request("DELETE", path, data=scope)\n'
                'self._request("POST", properties, data={"event_property": name, **form})'
            )
        },
    ),
    Wrong(
        "encodes the name",
        "Encode the name",
        change={'quote(name, safe="")': 'name.replace("%", "%25").replace("#", "%23")'},
    ),
    Wrong(
        "sets type and is_required",
        "there and optional",
        change={"(value_type, is_required):": '(value_type, is_required and current["is_required"]):'},
    ),
    Wrong(
        "keeps other fields",
        "`is_array_type` did not survive",
        change={"{**form, ": '{**form, "is_array_type": "false", '},
    ),
    Wrong("raises on other errors", "The create got `400`", change={"!= 409": "not in (400, 409)"}),
    Wrong(
        "raises on other errors",
        "The read got `500`",
        change={
            "if (error.status_code, error.message)": "if error.status_code < 500 and (error.status_code, error.message)"
        },
    ),
]
