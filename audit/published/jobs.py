"""One job for each hook. Each imports its own provider, so that an audit loads no other."""


def dbt_cloud(**options):
    from airflow.providers.dbt.cloud.hooks.dbt import DbtCloudHook

    hook = DbtCloudHook("dbt", **options)
    ids = [job["id"] for page in hook.list_jobs() for job in page.json()["data"]]
    run = hook.trigger_job_run(ids[0], cause="An audit")
    return ids, run.json()["data"]["id"]


def dbt_cloud_with_retries():
    return dbt_cloud(timeout_seconds=30, retry_limit=3)


def airbyte():
    from airflow.providers.airbyte.hooks.airbyte import AirbyteHook

    hook = AirbyteHook("airbyte")
    sync = hook.submit_sync_connection("orders")
    return sync.job_id, hook.get_job_status(sync.job_id)


def slack_webhook():
    from airflow.providers.slack.hooks.slack_webhook import SlackWebhookHook

    return SlackWebhookHook(slack_webhook_conn_id="slack").send_text("The load is done.").body


def discord_webhook():
    from airflow.providers.discord.hooks.discord_webhook import DiscordWebhookHook

    return DiscordWebhookHook("discord", message="The load is done.").execute()
