"""An Airflow provider. Airflow imports this file whenever it looks for providers, so keep it free of slow imports."""

from typing import Any

Json = dict[str, Any]
HOOK = f"{__name__}.hooks.api.YourApiHook"

# CHANGE: the connection form. Keep the fields that your API needs, under the names that its own pages use.
CONNECTION_TYPE = {
    "connection-type": "your_api",
    "hook-name": "Your Api",
    "hook-class-name": HOOK,
    "ui-field-behaviour": {  # the fields that every connection has
        "hidden-fields": ["schema", "port"],
        "relabeling": {"login": "Client id", "password": "Client secret, or API token"},
        "placeholders": {"host": "https://api.example.com", "login": "Leave empty to use an API token"},
    },
    "conn-fields": {  # your own, which are stored in the extra
        "oauth_endpoint": {"label": "OAuth token URL or path", "schema": {"type": ["string", "null"]}},
        "scope": {"label": "OAuth scope", "schema": {"type": ["string", "null"]}},
        "audience": {"label": "OAuth audience", "schema": {"type": ["string", "null"]}},
        "oauth_in_form": {"label": "Send the client id and secret in the form", "schema": {"type": "boolean"}},
        "timeout": {"label": "Timeout (seconds)", "schema": {"type": ["number", "null"], "default": 30}},
    },
}


def get_provider_info() -> Json:
    """What Airflow reads through the entry point in pyproject.toml."""
    return {
        "package-name": "your-provider",
        "name": "Your Api",
        "description": "A hook and its operators",
        "connection-types": [CONNECTION_TYPE],
    }
