import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rentparty.settings")
pages = get_asgi_application()

from channels.routing import ProtocolTypeRouter  # noqa: E402

from games.sockets.routing import sockets  # noqa: E402
from rentparty.content_type import plain_content_type  # noqa: E402
from rentparty.hang_ups import finish_posts  # noqa: E402
from rentparty.https import behind_tls  # noqa: E402
from rentparty.lifespan import lifespan  # noqa: E402
from rentparty.request_size import limit_size  # noqa: E402

application = ProtocolTypeRouter(
    {
        "http": limit_size(behind_tls(plain_content_type(finish_posts(pages)))),
        "websocket": sockets,
        "lifespan": lifespan,
    }
)
