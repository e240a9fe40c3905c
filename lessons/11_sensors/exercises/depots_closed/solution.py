from airflow.providers.common.sql.sensors.sql import SqlSensor

NONE_MISSING = """
    SELECT count(*) = 0 FROM depots
    WHERE name NOT IN (SELECT depot FROM closings WHERE day = :day)
"""


def closed_sensor():
    return SqlSensor(
        task_id="all_closed",
        conn_id="depot_db",
        sql=NONE_MISSING,
        parameters={"day": "{{ ds }}"},
        mode="reschedule",
        poke_interval=300,
        timeout=4 * 3600,
    )
