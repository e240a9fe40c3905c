from hooklab.checking import Right, Wrong

RIGHT = [
    Right(change={"door_secret": "Door_Password", '["port", "schema"]': '["schema", "port"]'}),
    Right(
        change={
            '"type": "string"': '"type": ["string"]',
            '"label": "Region", "schema": region': '"schema": region | {"title": "Region"}',
        }
    ),
]
WRONG = [
    Wrong("hides the door code from the REST API", "`door_code` in plain text", change={"door_secret": "door_code"}),
    Wrong("hides the door code from the REST API", "`door_key` in plain text", change={"door_secret": "door_key"}),
    Wrong("shows the door code as dots", "readable on the screen", change={', "format": "password"': ""}),
    Wrong("makes the door code optional", "cannot be left empty", change={'["string", "null"]': '"string"'}),
    Wrong("uses valid JSON Schema", "not valid JSON Schema", change={'"null"]': "None]"}),
    Wrong("hides the port and the schema", "with a dash", change={"hidden-fields": "hidden_fields"}),
    Wrong("has a form that loads", "dropped a part", change={'["port", "schema"]': '"port, schema"'}),
    Wrong("names the distribution", "the distribution name", change={"depot-provider": "depot_provider"}),
    Wrong("names the hook", "dots only", change={"hooks.DepotHook": "hooks:DepotHook"}),
    Wrong(
        "follows Airflow's provider schema",
        "'description' is a required property",
        change={'"description"': '"summary"'},
    ),
    Wrong("requires the region", "Region be left empty", change={'"type": "string"': '"type": ["string", "null"]'}),
    Wrong("requires the region", "Region be left empty", change={'"type": "string",': ""}),
    Wrong("allows only north and south", "Its `enum` is", change={'"enum"': '"choices"'}),
    Wrong(
        "defaults to north",
        "inside `schema`",
        change={', "default": "north"': "", '"Region",': '"Region", "default": "north",'},
    ),
    Wrong("has both custom fields", "No field is labelled", change={"conn-fields": "conn_fields"}),
    Wrong(
        "allows only north and south", 'Region accepts `""`', change={'["north", "south"]': '["", "north", "south"]'}
    ),
    Wrong("allows only north and south", 'Region accepts `"east"`', change={'"south"]': '"south", "east"]'}),
]
