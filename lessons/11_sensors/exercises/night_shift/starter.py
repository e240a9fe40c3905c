from datetime import timedelta

from airflow.providers.standard.sensors.external_task import ExternalTaskSensor


def vans_sensor():
    raise NotImplementedError
