def get_provider_info():
    depot = {
        "connection-type": "depot",
        "hook-name": "Depot",
        # Add the hook's class, the standard fields and the custom fields.
    }
    return {
        "package-name": "depot-provider",
        "name": "Depots",
        "description": "A hook for the depots",
        "connection-types": [depot],
    }
