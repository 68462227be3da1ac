"""Two ways to run the `dicewright` command."""

import subprocess

from click.testing import CliRunner

from dicewright_service.cli import main
from tests.support.servers import DICEWRIGHT


def spawn(*arguments, input=b""):
    """In a process of its own. Returns the exit status and all that it printed."""
    done = subprocess.run(
        [*DICEWRIGHT, *map(str, arguments)], input=input, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    return done.returncode, done.stdout.decode()


def run(*arguments, input=b""):
    """The same in this process, which is much quicker."""
    done = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
    return done.exit_code, done.output
