"""Commands for a replica whose code has been tampered with: to die at a chosen moment, or to be wrong on purpose."""

import sys

_START = """
from gevent import monkey; monkey.patch_all()
import os, signal
from dicewright_service.apps.matches import Matches
from dicewright_service.apps.rated import RatedRecord
from dicewright_service.apps.ratings import Ratings
from dicewright_service.cli import main
from dicewright_service.sessions.bells import Bells

def wrap(owner, name, wrapper):
    real = getattr(owner, name)
    setattr(owner, name, lambda *arguments: wrapper(real, *arguments))

def die(*_):
    os.killpg(0, signal.SIGKILL)
"""

# Once the seeks have been matched, once the ratings hold the table, and once it is stored but nobody has been told.
DEATHS_IN_MID_MATCH = (
    "wrap(Ratings, 'enter', die)",
    "wrap(Ratings, 'enter', lambda real, *arguments: die(real(*arguments)))",
    "wrap(Bells, 'ring', die)",
)

OPEN_EACH_TABLE_TWICE = """
from msgspec.structs import replace

def twice(real, matches, app, match):
    real(matches, app, replace(match, session=match.session[::-1]))
    return real(matches, app, match)

wrap(Matches, '_open', twice)
"""

RATE_EACH_GAME_TWICE = """
from msgspec.structs import replace

def again(real, record, *game):
    return real(replace(real(record, *game), playing=record.playing), *game)

wrap(RatedRecord, 'rated', again)
"""


def patched(*patches):
    return [sys.executable, "-P", "-c", "\n".join((_START, *patches, "main()")), "serve"]
