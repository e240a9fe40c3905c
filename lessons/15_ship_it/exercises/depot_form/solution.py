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
