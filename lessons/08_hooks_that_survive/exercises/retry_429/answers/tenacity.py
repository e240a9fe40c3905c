import tenacity


def get_with_retries(hook, endpoint):
    def pause(state):
        response = state.outcome.exception().__context__.response
        return int(response.headers.get("Retry-After", 0)) + 0.5

    policy = dict(
        retry=tenacity.retry_if_exception(lambda e: str(e)[:3] in ("429", "500", "502", "503", "504")),
        stop=tenacity.stop_after_attempt(5) | (lambda state: pause(state) > 301),
        wait=pause,
    )
    return hook.run_with_advanced_retry(policy, endpoint)
