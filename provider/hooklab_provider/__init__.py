"""An Apache Airflow provider for Notion and Amplitude Taxonomy."""

from typing import Any

Json = dict[str, Any]
TIMEOUT = {"label": "Timeout (seconds)", "schema": {"type": ["number", "null"], "default": 30}}


def get_provider_info() -> dict[str, Any]:
    """What Airflow reads through the `apache_airflow_provider` entry point."""
    return {
        "package-name": "hooklab-provider",
        "name": "Notion and Amplitude",
        "description": "Hooks for Notion and Amplitude Taxonomy",
        "connection-types": [
            {
                "connection-type": "notion",
                "hook-name": "Notion",
                "hook-class-name": "hooklab_provider.hooks.notion.NotionHook",
                "ui-field-behaviour": {
                    "hidden-fields": ["login", "schema", "port"],
                    "relabeling": {"password": "Integration token"},
                    "placeholders": {"host": "Leave empty for https://api.notion.com"},
                },
                "conn-fields": {"timeout": TIMEOUT},
            },
            {
                "connection-type": "amplitude",
                "hook-name": "Amplitude Taxonomy",
                "hook-class-name": "hooklab_provider.hooks.amplitude.AmplitudeTaxonomyHook",
                "ui-field-behaviour": {
                    "hidden-fields": ["schema", "port"],
                    "relabeling": {"login": "API key", "password": "Secret key"},
                    "placeholders": {"host": "Leave empty to use the region's host"},
                },
                "conn-fields": {
                    "region": {"label": "Region", "schema": {"type": "string", "enum": ["us", "eu"], "default": "us"}},
                    "timeout": TIMEOUT,
                },
            },
        ],
    }
