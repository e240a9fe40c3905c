"""Our mocks of the four services, with only the good responses that the jobs need. The audit adds the faults."""

from hooklab_harness.messages import Reply, Request, json_reply

SECRET = "q7Zk2mVx9TbR4wLp8NcY3hJd"  # made up, as is the token
ACCESS_TOKEN = "f5Gs1uKe6WaB0yMo7XrD2iQz"
SLACK_PATH = f"/services/T0001/B0001/{SECRET}"
DISCORD_ENDPOINT = f"webhooks/1001/{SECRET}"
DBT_JOBS, PAGE_SIZE = [{"id": 11}, {"id": 12}, {"id": 13}], 2
SYNC = {"jobId": 7, "connectionId": "orders", "jobType": "sync", "startTime": "2026-01-01T00:00:00Z"}


def connections(port: int) -> dict[str, dict[str, object]]:
    """The jobs' connections by id, to a mock that speaks TLS on this port."""
    host = f"127.0.0.1:{port}"
    url = f"https://{host}"
    return {
        "dbt": {"conn_type": "dbt_cloud", "host": host, "login": "1", "password": SECRET},
        "airbyte": {"conn_type": "airbyte", "host": url, "login": "client", "password": SECRET},
        "slack": {"conn_type": "slackwebhook", "password": f"{url}{SLACK_PATH}"},
        "discord": {"conn_type": "discord", "host": f"{url}/api/", "extra": {"webhook_endpoint": DISCORD_ENDPOINT}},
    }


def respond(request: Request) -> Reply:
    replies = {
        "GET /api/v2/accounts/1/jobs/": page_of_dbt_jobs(int(request.query.get("offset", 0))),
        "POST /api/v2/accounts/1/jobs/11/run/": json_reply({"data": {"id": 501, "status": 1}}),
        "POST /v1/applications/token": json_reply(
            {"access_token": ACCESS_TOKEN, "token_type": "Bearer", "expires_in": 900}
        ),
        "POST /jobs": json_reply(SYNC | {"status": "running"}),
        "GET /jobs/7": json_reply(SYNC | {"status": "succeeded"}),
        f"POST {SLACK_PATH}": Reply(200, {"Content-Type": "text/html"}, b"ok"),
        f"POST /api/{DISCORD_ENDPOINT}": Reply(204),
    }
    return replies.get(f"{request.method} {request.path}", Reply(404))


def page_of_dbt_jobs(offset: int) -> Reply:
    jobs = DBT_JOBS[offset : offset + PAGE_SIZE]
    pagination = {"count": len(jobs), "total_count": len(DBT_JOBS)}
    return json_reply({"data": jobs, "extra": {"filters": {"limit": PAGE_SIZE}, "pagination": pagination}})
