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
    Wrong("stays secret", "`door_code` in clear", change={"door_secret": "door_code"}),
    Wrong("stays secret", "`door_key` in clear", change={"door_secret": "door_key"}),
    Wrong("shows dots", "readable on the screen", change={', "format": "password"': ""}),
    Wrong("is optional", "cannot be left empty", change={'["string", "null"]': '"string"'}),
    Wrong("is JSON Schema", "not valid JSON Schema", change={'"null"]': "None]"}),
    Wrong("hides two fields", "with a dash", change={"hidden-fields": "hidden_fields"}),
    Wrong("loads", "dropped a part", change={'["port", "schema"]': '"port, schema"'}),
    Wrong("names the distribution", "the distribution name", change={"depot-provider": "depot_provider"}),
    Wrong("names the hook", "dots only", change={"hooks.DepotHook": "hooks:DepotHook"}),
    Wrong("fits the schema", "'description' is a required property", change={'"description"': '"summary"'}),
    Wrong("requires the region", "Region be left empty", change={'"type": "string"': '"type": ["string", "null"]'}),
    Wrong("requires the region", "Region be left empty", change={'"type": "string",': ""}),
    Wrong("limits the region", "Its `enum` is", change={'"enum"': '"choices"'}),
    Wrong(
        "has a default",
        "inside `schema`",
        change={', "default": "north"': "", '"Region",': '"Region", "default": "north",'},
    ),
    Wrong("has the fields", "No field is labelled", change={"conn-fields": "conn_fields"}),
    Wrong("limits the region", 'Region accepts `""`', change={'["north", "south"]': '["", "north", "south"]'}),
    Wrong("limits the region", 'Region accepts `"east"`', change={'"south"]': '"south", "east"]'}),
]
