import random
import time


def get_with_retries(hook, endpoint):
    raise NotImplementedError
