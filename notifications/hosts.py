"""The only addresses that the server will post to."""

import re
from collections.abc import Iterable

LONGEST_URL = 2000

# This is stricter than the URL standard, so that every parser finds the same host in a match.
_PLAIN_HTTPS = re.compile(
    r"https://(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*(?::[0-9]{1,5})?)/[\w.~%!$&'()*+,;=:@/?-]*",
    re.ASCII | re.IGNORECASE,
)


def is_allowed(url: str, hosts: Iterable[str]) -> bool:
    """Whether it is HTTPS to one of these hosts (`name` or `name:port`), or to a subdomain."""
    match = _PLAIN_HTTPS.fullmatch(url) if len(url) <= LONGEST_URL else None
    if not match:
        return False
    host = "." + match["host"].lower().removesuffix(":443")
    return any(host.endswith("." + allowed.strip().lower()) for allowed in hosts)
