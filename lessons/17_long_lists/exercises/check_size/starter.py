def publish(temporary, target, expected_bytes):
    size = temporary.stat().st_size
    temporary.move(target)
    return size
