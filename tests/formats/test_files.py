import errno
import os

import pytest

from resleeve.core.errors import InputError
from resleeve.formats.files import write_atomically


@pytest.fixture
def file(tmp_path):
    (tmp_path / "ada.yaml").write_text("old")
    return tmp_path / "ada.yaml"


def test_mode_and_link_are_kept(file):
    file.chmod(0o640)
    link = file.with_name("link.yaml")
    link.symlink_to(file.name)
    write_atomically(link, "new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (True, "new", 0o640)


def test_a_full_disk_leaves_the_old_file_and_no_draft(file, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="the disk is full"):
        write_atomically(file, "new")
    assert [(path.name, path.read_text()) for path in file.parent.iterdir()] == [("ada.yaml", "old")]


def test_without_overwrite_a_file_is_left_alone(file):
    with pytest.raises(InputError, match="exists already"):
        write_atomically(file, "new", overwrite=False)
    assert file.read_text() == "old"
