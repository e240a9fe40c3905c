def publish(temporary, target, expected_bytes):
    size = temporary.stat().st_size
    if size != expected_bytes:
        raise OSError(f"Expected {expected_bytes} bytes, and {size} arrived.")
    temporary.move(target)
    return size
