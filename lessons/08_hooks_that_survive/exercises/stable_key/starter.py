import uuid


def alert_key(run_id, station):
    return f"frost-{station}-{uuid.uuid4()}"  # uuid4() makes a random id
