"""The course's wheel carries hooklab_provider too, and Airflow wants a provider named after its distribution."""

from typing import Any

import hooklab_provider


def get_provider_info() -> dict[str, Any]:
    return hooklab_provider.get_provider_info() | {"package-name": "hooklab"}
