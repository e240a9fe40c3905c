"""An operator that saves a list to a file. It makes its hook when its task runs, and not when the DAG is parsed."""

from typing import Any

from airflow.sdk import BaseOperator, Context, ObjectStoragePath

from your_provider import Json
from your_provider.files import whole_file
from your_provider.hooks.api import YourApiHook
from your_provider.hooks.responses import encoded


class SaveRecordsOperator(BaseOperator):
    """Saves every record of a list as a line of JSON, and returns how many there were. It is safe to run again.

    :param endpoint: the list's path.
    :param target: a file's path, or a URL such as `s3://conn_id@bucket/key`. It is replaced whole, or left as it was.
    :param query: the first page's query.
    """

    template_fields = ("endpoint", "target", "query", "http_conn_id")

    def __init__(
        self,
        *,
        endpoint: str,
        target: str,
        query: Json | None = None,
        http_conn_id: str = "your_api_default",
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.endpoint = endpoint
        self.target = target
        self.query = query
        self.http_conn_id = http_conn_id

    def execute(self, context: Context) -> int:
        hook = YourApiHook(
            self.http_conn_id,
            decimals=True,  # a float would round 99999999999999.99, and a Decimal keeps the API's digits
        )
        count = 0
        with whole_file(ObjectStoragePath(self.target)) as file:  # CHANGE: what to do with the records
            for record in hook.iter_records(self.endpoint, self.query):
                file.write(encoded(record) + b"\n")
                count += 1
        return count  # this goes to XCom, which is no place for the records themselves
