import json
from unittest.mock import patch

from hooklab.checking import Exercise, Right, Wrong

HOOK = "depot_provider.hooks.DepotHook"


def load_form(t, info):
    """Put the info through Airflow's own schema and form loading, in a manager that nothing else uses."""
    from airflow import providers_manager as airflow

    _, error = t.attempt(lambda: airflow._create_provider_info_schema_validator().validate(info))
    if error:
        t.fail("fits the schema", f"Airflow's schema refuses it, so Airflow would not start: `{error.message:.200}`.")
    t.expect(
        info.get("package-name") == "depot-provider",
        "names the distribution",
        f"`package-name` is `{info.get('package-name')!r}`. Airflow will not start unless it is the distribution name.",
    )
    types = {each["connection-type"]: each for each in info.get("connection-types", [])}
    t.expect("depot" in types, "declares the type", f"Airflow found the connection types `{list(types)}`, not `depot`.")
    t.expect(
        types["depot"]["hook-class-name"] == HOOK,
        "names the hook",
        f"Airflow would import `{types['depot']['hook-class-name']}`. It wants a path with dots only: `{HOOK}`.",
    )
    manager = object.__new__(airflow.ProvidersManager)
    vars(manager).update(
        _provider_dict={"depot-provider": airflow.ProviderInfo("1.0", info)},
        _customized_form_fields_schema_validator=airflow._create_customized_form_field_behaviours_schema_validator(),
        _hook_name_dict={},
        _connection_form_widgets={},
        _field_behaviours={},
    )
    with patch.object(airflow, "log") as log:
        manager._load_ui_metadata()
    if log.warning.called:
        reason = log.warning.call_args.args[-1]
        t.fail("loads", f"Airflow dropped a part of the form: `{getattr(reason, 'message', reason)!s:.200}`.")
    name = manager._hook_name_dict.get("depot")
    t.expect(name == "Depot", "is listed", f"The type's `hook-name` is `{name!r}`, and should be `Depot`.")
    widgets = manager._connection_form_widgets.items()
    fields = {each.field_name: each.field for key, each in widgets if key.startswith("extra__depot__")}
    return manager._field_behaviours.get("depot", {}), fields


def accepts(t, field, value):
    from jsonschema import Draft202012Validator as Validator

    _, error = t.attempt(lambda: Validator.check_schema(field["schema"]))
    if error:
        t.fail("is JSON Schema", f"A field's `schema` is not valid JSON Schema: `{error.message:.200}`.")
    return Validator(field["schema"]).is_valid(value)


def check(t, get_provider_info):
    from airflow.sdk._shared.secrets_masker import should_hide_value_for_key

    info = get_provider_info()
    t.expect(isinstance(info, dict), "returns a dict", f"Your function returned `{info!r:.80}`. Return a dict.")
    standard, fields = load_form(t, info)
    hidden = sorted(set(standard.get("hidden_fields", [])))
    t.expect(
        hidden == ["port", "schema"],
        "hides two fields",
        f"The form hides `{hidden}`, and should hide `port` and `schema`. Airflow reads `hidden-fields`, with a dash.",
    )
    labels = standard["relabeling"]
    t.expect(
        (labels.get("login"), labels.get("password")) == ("Depot number", "API token"),
        "relabels two fields",
        f"Airflow's `relabeling` is `{labels}`. `login` should be `Depot number`, and `password` `API token`.",
    )
    named = {field["schema"].get("title"): name for name, field in fields.items()}
    for label in ("Region", "Door code"):
        t.expect(label in named, "has the fields", f"No field is labelled `{label}`. Airflow found `{list(named)}`.")

    t.expect(
        named["Region"] == "region", "stores the region", f"Region is stored as `{named['Region']}`, not `region`."
    )
    region = fields["region"]
    for value, wanted in (("north", True), ("south", True), (t.word(), False), (None, False)):
        t.expect(
            accepts(t, region, value) == wanted,
            "limits the region",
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
        "has a default",
        f"Region starts as `{region['value']!r}`, not `north`. Airflow looks for `default` inside `schema`.",
    )

    key, code = named["Door code"], fields[named["Door code"]]
    t.expect(accepts(t, code, t.word()), "takes text", "Door code refuses text. Its type should include `string`.")
    t.expect(
        accepts(t, code, None) and code["schema"].get("type"),
        "is optional",
        'Door code cannot be left empty. Put `"null"` among its types.',
    )
    t.expect(
        code["schema"].get("format") == "password",
        "shows dots",
        "Door code would be readable on the screen. Its `schema` needs a `format`.",
    )
    t.expect(
        should_hide_value_for_key(key),
        "stays secret",
        f"Door code shows dots, but the REST API would return `{key}` in clear. Its name needs a word like `secret`.",
    )


exercise = Exercise(
    id="depot-form",
    title="A form for the depots",
    name="get_provider_info",
    text="""
        The depot team's distribution is `depot-provider`, and their hook is the class `DepotHook` in the module
        `depot_provider.hooks`. Write their `get_provider_info`. The check puts it through Airflow's own schema and form
        loading.

        - It declares the connection type `depot` for that hook, shown in the UI as `Depot`.
        - Only the port and the schema are hidden. The login is labelled `Depot number`, and the password `API token`.
        - A field labelled `Region` is stored as `region`. It must be `north` or `south`, cannot be left empty, and
          starts as `north`.
        - A field labelled `Door code` holds optional text, shown as dots. The REST API must not return it in clear. You
          choose the name under which it is stored.
    """,
    starter="""
        def get_provider_info():
            raise NotImplementedError
    """,
    hints=(
        "Start from your own `__init__.py`. A field's key in `conn-fields` is its name in the extra, and its `label` "
        "is only for people. Which of the two does the REST API look at?",
        'Region\'s `schema` has a `type`, an `enum` and a `default`. Door code\'s has `"type": ["string", "null"]` and '
        '`"format": "password"`, and its key needs a word such as `secret`.',
    ),
    solution="""
        def get_provider_info():
            region = {"type": "string", "enum": ["north", "south"], "default": "north"}
            code = {"type": ["string", "null"], "format": "password"}
            depot = {
                "connection-type": "depot",
                "hook-name": "Depot",
                "hook-class-name": "depot_provider.hooks.DepotHook",
                "ui-field-behaviour": {
                    "hidden-fields": ["port", "schema"],
                    "relabeling": {"login": "Depot number", "password": "API token"},
                },
                "conn-fields": {
                    "region": {"label": "Region", "schema": region},
                    "door_secret": {"label": "Door code", "schema": code},
                },
            }
            return {
                "package-name": "depot-provider",
                "name": "Depots",
                "description": "A hook for the depots",
                "connection-types": [depot],
            }
    """,
    why="""
        The door code is protected twice: its format hides it from someone behind you, and its name hides it from the
        REST API and from task logs. A misspelt key, such as `conn_fields`, often gives no error, only
        a plainer form. Open the form once before you ship it.
    """,
    check=check,
    right=[
        Right(change={"door_secret": "Door_Password", '["port", "schema"]': '["schema", "port"]'}),
        Right(
            change={
                '"type": "string"': '"type": ["string"]',
                '"label": "Region", "schema": region': '"schema": region | {"title": "Region"}',
            }
        ),
    ],
    wrong=[
        Wrong("`door_code` in clear", change={"door_secret": "door_code"}),
        Wrong("`door_key` in clear", change={"door_secret": "door_key"}),
        Wrong("readable on the screen", change={', "format": "password"': ""}),
        Wrong("cannot be left empty", change={'["string", "null"]': '"string"'}),
        Wrong("not valid JSON Schema", change={'"null"]': "None]"}),
        Wrong("with a dash", change={"hidden-fields": "hidden_fields"}),
        Wrong("dropped a part", change={'["port", "schema"]': '"port, schema"'}),
        Wrong("the distribution name", change={"depot-provider": "depot_provider"}),
        Wrong("dots only", change={"hooks.DepotHook": "hooks:DepotHook"}),
        Wrong("'description' is a required property", change={'"description"': '"summary"'}),
        Wrong("Region be left empty", change={'"type": "string"': '"type": ["string", "null"]'}),
        Wrong("Region be left empty", change={'"type": "string", ': ""}),
        Wrong("Region accepts", change={'"enum"': '"choices"'}),
        Wrong("inside `schema`", change={', "default": "north"': "", '"Region",': '"Region", "default": "north",'}),
        Wrong("No field is labelled", change={"conn-fields": "conn_fields"}),
    ],
)
