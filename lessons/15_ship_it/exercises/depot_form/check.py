import json

from jsonschema import Draft202012Validator as Validator

from hooklab.sandbox.internals import inside, masking

NAME = "get_provider_info"

HOOK = "depot_provider.hooks.DepotHook"


def load_form(t, info):
    """Put the info through Airflow's own schema and form loading."""
    _, error = t.attempt(lambda: inside.validate_provider_info(info))
    if error:
        t.fail(
            "follows Airflow's provider schema",
            f"Airflow's schema refuses it, so Airflow would not start: `{error.message:.200}`.",
        )
    t.expect(
        info.get("package-name") == "depot-provider",
        "names the distribution",
        f"`package-name` is `{info.get('package-name')!r}`. Airflow will not start unless it is the distribution name.",
    )
    types = {each["connection-type"]: each for each in info.get("connection-types", [])}
    t.expect(
        "depot" in types,
        "declares the connection type",
        f"Airflow found the connection types `{list(types)}`, not `depot`.",
    )
    t.expect(
        types["depot"]["hook-class-name"] == HOOK,
        "names the hook",
        f"Airflow would import `{types['depot']['hook-class-name']}`. It wants a path with dots only: `{HOOK}`.",
    )
    try:
        name, behaviour, fields = inside.connection_form(info, "depot")
    except ValueError as reason:
        t.fail("has a form that loads", f"Airflow dropped a part of the form: `{reason!s:.200}`.")
    t.expect(name == "Depot", "shows the name Depot", f"The type's `hook-name` is `{name!r}`, and should be `Depot`.")
    return behaviour, fields


def accepts(t, field, value):
    _, error = t.attempt(lambda: Validator.check_schema(field["schema"]))
    if error:
        t.fail("uses valid JSON Schema", f"A field's `schema` is not valid JSON Schema: `{error.message:.200}`.")
    return Validator(field["schema"]).is_valid(value)


def check(t, get_provider_info):
    info = get_provider_info()
    t.expect(isinstance(info, dict), "returns a dict", f"Your function returned `{info!r:.80}`. Return a dict.")
    standard, fields = load_form(t, info)
    hidden = sorted(set(standard.get("hidden_fields", [])))
    t.expect(
        hidden == ["port", "schema"],
        "hides the port and the schema",
        f"The form hides `{hidden}`, and should hide `port` and `schema`. Airflow reads `hidden-fields`, with a dash.",
    )
    labels = standard["relabeling"]
    t.expect(
        (labels.get("login"), labels.get("password")) == ("Depot number", "API token"),
        "relabels the login and the password",
        f"Airflow's `relabeling` is `{labels}`. `login` should be `Depot number`, and `password` `API token`.",
    )
    named = {field["schema"].get("title"): name for name, field in fields.items()}
    for label in ("Region", "Door code"):
        t.expect(
            label in named, "has both custom fields", f"No field is labelled `{label}`. Airflow found `{list(named)}`."
        )

    t.expect(
        named["Region"] == "region",
        "stores Region as region",
        f"Region is stored as `{named['Region']}`, not `region`.",
    )
    region = fields["region"]
    for value in ("north", "south", t.word(), None, "", *region["schema"].get("enum", [])):
        wanted = value in ("north", "south")
        t.expect(
            accepts(t, region, value) == wanted,
            "allows only north and south",
            f"Region {'refuses' if wanted else 'accepts'} `{json.dumps(value)}`. Its `enum` is `north` and `south`.",
        )
    kinds = region["schema"].get("type")
    t.expect(  # the UI goes by the type alone
        kinds and "null" not in kinds,
        "requires the region",
        'The form would let Region be left empty. Give it a `type` that does not include `"null"`.',
    )
    t.expect(
        region["value"] == "north",
        "defaults to north",
        f"Region starts as `{region['value']!r}`, not `north`. Airflow looks for `default` inside `schema`.",
    )

    key, code = named["Door code"], fields[named["Door code"]]
    t.expect(
        accepts(t, code, t.word()),
        "accepts a string as the door code",
        "Door code refuses a string. Its type should include `string`.",
    )
    t.expect(
        accepts(t, code, None) and code["schema"].get("type"),
        "makes the door code optional",
        'Door code cannot be left empty. Put `"null"` among its types.',
    )
    t.expect(
        code["schema"].get("format") == "password",
        "shows the door code as dots",
        "Door code would be readable on the screen. Its `schema` needs a `format`.",
    )
    t.expect(
        masking.hides_key(key),
        "hides the door code from the REST API",
        f"Despite the dots, the REST API would return `{key}` in plain text. Its name needs a word like `secret`.",
    )
