import os
from datetime import timedelta

import requests
from airflow.providers.http.operators.http import HttpOperator
from airflow.sdk import DAG, task


def frost_dag(station):
    raise NotImplementedError
