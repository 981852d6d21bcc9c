"""Settings under which every static file has a new address, as after a release."""

from mobiusxw.settings import *  # noqa: F403
from mobiusxw.settings import DATA_DIR

STATIC_VERSION = "nextrelease0"
STATIC_URL = f"/static/{STATIC_VERSION}/"
STATIC_ROOT = DATA_DIR / "static" / STATIC_VERSION
