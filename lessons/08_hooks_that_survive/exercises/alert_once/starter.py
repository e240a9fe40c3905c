import hashlib
import json

import requests
import tenacity
from airflow.sdk.exceptions import AirflowException


def create_alert(hook, alert, run_id):
    raise NotImplementedError
