"""Other processes, for tests of what happens between them."""

import subprocess
import sys
from contextlib import contextmanager

_PRELUDE = """
import sys
from kgplugin.store.catalogue import *
from kgplugin.store.opening import open_store
"""


def python(code, *arguments):
    return [sys.executable, "-c", _PRELUDE + code, *map(str, arguments)]


@contextmanager
def held_elsewhere(location):
    """Another process holds the store until the block ends, and is then killed."""
    code = "with open_store(sys.argv[1]): print(flush=True); input()"
    with subprocess.Popen(python(code, location), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        try:
            assert holder.stdout.readline()
            yield holder
        finally:
            holder.kill()
