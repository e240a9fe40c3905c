from airflow.providers.common.sql.sensors.sql import SqlSensor


def closed_sensor():
    raise NotImplementedError
