from datetime import datetime


def changed_between(billing, start, end):
    raise NotImplementedError
