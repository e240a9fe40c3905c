import time


def rate_limit_wait(response):
    is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
    if response.status_code not in (403, 429) or not is_spent:
        return None
    reset = int(response.headers["X-RateLimit-Reset"])
    return max(reset - time.time(), 0)
