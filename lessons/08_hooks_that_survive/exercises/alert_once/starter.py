import hashlib
import json
import random
import time

import requests

RETRIED = {429, 500, 502, 503, 504}


def create_alert(hook, alert, run_id):
    raise NotImplementedError
