def alert_key(run_id, station):
    return f"frost-{station}-{run_id}"
