"""Has every page note its script errors, since WebKit's driver cannot read the console."""

PATH = "/note-errors.js"
_TAG = f'<head><script src="{PATH}"></script>'.encode()
# They are kept for the tab, so that none is lost on going to the next page.
_SCRIPT = b"""{
  const note = (text) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n`);
  const place = ({ target, filename, lineno }) => target.src ?? `${filename}:${lineno}`;
  addEventListener("error", (event) => note(`${event.message} at ${place(event)}`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} at ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => note(`CSP ${event.violatedDirective}`));
}"""


def noting_errors(application):
    """The ASGI `application`, with one more script at the top of each page."""

    async def wrapped(scope, receive, send):
        if scope["type"] != "http":
            return await application(scope, receive, send)
        if scope["path"] == PATH:
            headers = [(b"content-type", b"text/javascript")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            return await send({"type": "http.response.body", "body": _SCRIPT})

        async def send_changed(message):
            if "headers" in message:
                message["headers"] = _without(b"content-length", message["headers"])
            elif "body" in message:
                message["body"] = message["body"].replace(b"<head>", _TAG, 1)
            await send(message)

        scope["headers"] = _without(b"accept-encoding", scope["headers"])
        return await application(scope, receive, send_changed)

    return wrapped


def _without(name, headers):
    return [header for header in headers if header[0].lower() != name]


def take(player):
    """The errors so far, which are then forgotten."""
    script = "const { errors = '' } = sessionStorage; sessionStorage.clear(); return errors"
    return player.run(script).splitlines()
