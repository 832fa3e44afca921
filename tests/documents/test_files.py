import subprocess
import sys

import pytest

from kgplugin.errors import KgError
from kgplugin.files import atomic_write


@pytest.mark.parametrize(
    ("fault", "raised"), [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), KgError)]
)
def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(write, tmp_path, fault, raised):
    path = write("a.ttl", "earlier")
    with pytest.raises(raised), atomic_write(path) as file:
        file.write(b"half")
        raise fault
    assert path.read_text() == "earlier"
    assert list(tmp_path.iterdir()) == [path]


def test_links_and_permissions_survive(write, tmp_path):
    path = write("a.ttl", "earlier")
    path.chmod(0o600)
    (tmp_path / "link.ttl").symlink_to(path)
    with atomic_write(tmp_path / "link.ttl") as file:
        file.write(b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)


def test_a_folder_is_not_overwritten(tmp_path):
    with pytest.raises(KgError, match="Cannot write"), atomic_write(tmp_path):
        pass


def test_the_draft_of_a_killed_writer_goes_with_the_next_write(write, tmp_path):
    path = write("a[1].ttl", "earlier")
    code = "import os, sys; from kgplugin.files import atomic_write\nwith atomic_write(sys.argv[1]): os._exit(9)"
    subprocess.run([sys.executable, "-c", code, path])
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("earlier", 2)
    with atomic_write(path) as living, atomic_write(path):
        living.write(b"new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("new", [path])
