import atexit
import contextlib
import os
import shutil
import tempfile

from tests.support import stack

stack.start()
os.environ["RENTPARTY_DATA"] = tempfile.mkdtemp(prefix="rentparty-tests-")
atexit.register(shutil.rmtree, os.environ["RENTPARTY_DATA"], ignore_errors=True)

# Away from the clone, whose .env may name a real database, Redis and mail server.
with contextlib.chdir(os.environ["RENTPARTY_DATA"]):
    from rentparty.settings import *

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, so that threads race for it as they do on a server.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
SERVESTATIC_USE_FINDERS = True
