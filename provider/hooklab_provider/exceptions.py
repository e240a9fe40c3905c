"""What the hooks raise. A request that got no response raises requests' own ConnectionError or Timeout."""

from airflow.sdk.exceptions import AirflowException


class ApiError(AirflowException):
    """The API refused a request, or answered with something that is not a result."""

    def __init__(
        self, text: str, status: int = 0, message: str = "", code: str = "", retry_after: float | None = None
    ) -> None:
        super().__init__(text)
        self.status, self.code, self.retry_after = status, code, retry_after
        self.message = message  # in the API's own words


class IncompleteResult(AirflowException):
    """The API cut a result short. What was read so far is not everything."""
