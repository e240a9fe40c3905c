def custom_fields():
    return {
        "signing_secret": {
            "label": "Signing key",
            "schema": {"type": ["string", "null"], "format": "password"},
        },
    }
