import os

import requests
from airflow.sdk import DAG, task


def route_dag(origin_id, destination_id):
    raise NotImplementedError
