"""Where players reach the site, and what follows from that."""

import ipaddress
import re

from rentparty.settings.environment import flag, names, refuse, url

LOOPBACK_HOSTS = ["127.0.0.1", "localhost", "[::1]"]

_EXAMPLE = "https://games.example.org"
_url = url("RENTPARTY_URL", ("http", "https"), _EXAMPLE)
_scheme, _host, _port = "http", "127.0.0.1", 8000
if _url:
    _scheme, _host = _url.scheme, (_url.hostname or "").encode("idna").decode()
    _port = _url.port or 0
    _is_plain = re.fullmatch(r"[a-z0-9.:-]+", _host) and "@" not in _url.netloc
    if not _is_plain or _url.path.strip("/") or _url.query or _url.fragment:
        refuse(f"RENTPARTY_URL must look like {_EXAMPLE}, with nothing after the host and port.")
    if _host in ("0.0.0.0", "::"):
        refuse(f"RENTPARTY_URL must be the address that players type, such as {_EXAMPLE}.")
    _host = f"[{_host}]" if ":" in _host else _host
_is_https = _scheme == "https"

# As a browser writes it in Origin, which leaves out the scheme's own port.
_port_part = "" if _port in (0, 443 if _is_https else 80) else f":{_port}"
PUBLIC_URL = f"{_scheme}://{_host}{_port_part}"
PUBLIC_URL_IS_GIVEN = _url is not None
CHECKS_ADDRESS = flag("RENTPARTY_CHECK_ADDRESS", True) and PUBLIC_URL_IS_GIVEN
PUBLIC_URL_IS_LOCAL = _host in LOOPBACK_HOSTS
ALLOWED_HOSTS = [_host, *LOOPBACK_HOSTS]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _is_https
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _is_https else 0

# The server speaks no TLS, so an https address means a proxy, and most often one on this machine.
_proxies = names("RENTPARTY_TRUSTED_PROXIES", "127.0.0.1, ::1" if _is_https else "none")
TRUSTED_PROXIES = [] if _proxies == ["none"] else _proxies
try:
    for _proxy in TRUSTED_PROXIES:
        ipaddress.ip_network(_proxy)
except ValueError:
    refuse("RENTPARTY_TRUSTED_PROXIES must be none, or a list such as 10.0.0.5, 172.16.0.0/24.")
