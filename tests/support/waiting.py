import socket
import time


def until(condition, seconds=30, what=None):
    """The first truthy result of `condition`."""
    stop = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < stop, f"Gave up waiting for {what or condition}"
        time.sleep(0.05)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]
