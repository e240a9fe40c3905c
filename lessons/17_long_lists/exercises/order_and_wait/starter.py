import time


def order_and_wait(hook, key, patience):
    raise NotImplementedError
