"""Settings, a file for each concern. docs/settings.md lists what a host can set."""

from rentparty.settings.accounts import *
from rentparty.settings.address import *
from rentparty.settings.core import *
from rentparty.settings.environment import refuse_unknown_names
from rentparty.settings.folder import DATA_DIR as DATA_DIR
from rentparty.settings.notifications import *
from rentparty.settings.services import *

refuse_unknown_names()
