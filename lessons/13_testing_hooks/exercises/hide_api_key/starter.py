import vcr


def safe_recorder():
    return vcr.VCR(
        filter_headers=["authorization", "api_key"],
    )
