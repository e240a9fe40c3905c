import time


def rate_limit_wait(response):
    if response.status_code not in (403, 429):
        return None
    reset = int(response.headers["X-RateLimit-Reset"])
    return max(reset, 0)
