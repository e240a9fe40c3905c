def custom_fields():
    return {
        "signing_key": {
            "label": "Signing key",
            "schema": {"type": ["string", "null"], "format": "password"},
        },
    }
