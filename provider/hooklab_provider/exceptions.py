"""What the hooks raise. A request that got no response raises requests' own ConnectionError or Timeout."""

from typing import Any

from airflow.providers.common.compat.sdk import AirflowException


class ApiError(AirflowException):
    """The API refused a request, or answered with something that is not a result. No part of it holds a secret.

    :param text: the whole sentence, which `str(error)` gives.
    :param status: the HTTP status.
    :param message: the complaint in the API's own words.
    :param code: the API's name for this kind of error, if it has one.
    :param retry_after: the seconds that the API asked you to wait, if it did.
    :param details: whatever else the API said, as data.
    :param turned_away: the response meant "not now", as a rate limit does, whatever its status.
    """

    def __init__(
        self,
        text: str,
        status: int = 0,
        message: str = "",
        code: str = "",
        retry_after: float | None = None,
        details: dict[str, Any] | None = None,
        turned_away: bool = False,
    ) -> None:
        super().__init__(text)
        self.status = status
        self.message = message
        self.code = code
        self.retry_after = retry_after
        self.details = details or {}
        self.turned_away = turned_away


class IncompleteResult(AirflowException):
    """The API cut a result short. What was read so far is not everything."""
