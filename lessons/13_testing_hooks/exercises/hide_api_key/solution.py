import vcr


def safe_recorder():
    return vcr.VCR(
        filter_headers=["authorization"],
        filter_query_parameters=["api_key"],
    )
