import socket
import time


def until(condition, seconds=30, what=None):
    """The first truthy result of `condition`."""
    stop, pause = time.monotonic() + seconds, 0.005
    while not (result := condition()):
        assert time.monotonic() < stop, f"Gave up waiting for {what or condition}"
        time.sleep(pause)
        pause = min(2 * pause, 0.05)
    return result


def free_port():
    """It is left in TIME_WAIT, so that for a minute only a server that asks for it can have it."""
    with (
        socket.create_server(("127.0.0.1", 0)) as probe,
        socket.create_connection(probe.getsockname()),
    ):
        probe.accept()[0].close()
        return probe.getsockname()[1]
