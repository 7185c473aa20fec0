import zipfile

import pytest

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.formats.archives import members


def zipped(path, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path / "a.zip", "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path / "a.zip"


def contents(path):
    with members(path) as files:
        return {str(file.path): file.read() for file in files}


def test_a_folder_and_its_archive_hold_the_same(tmp_path):
    files = {
        "top/b.txt": b"b",
        "top/in/a.txt": b"a",
        "top/.git/x": b"",
        "__MACOSX/y": b"",
        "top/~$c.xlsx": b"",
    }
    for name, content in files.items():
        (tmp_path / "folder" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "folder" / name).write_bytes(content)
    assert (
        contents(tmp_path / "folder")
        == contents(zipped(tmp_path, files))
        == {"top/b.txt": b"b", "top/in/a.txt": b"a"}
    )


def test_nothing_is_unpacked_whatever_its_path(tmp_path):
    (tmp_path / "in").mkdir()
    assert contents(zipped(tmp_path / "in", {"../out.txt": b"x", "ok": b"y"})) == {"ok": b"y"}
    assert [path.name for path in tmp_path.rglob("*")] == ["in", "a.zip"]


@pytest.mark.parametrize(
    ("limit", "files", "method", "said"),
    [
        ({"ARCHIVE_FILES": 2}, dict.fromkeys("abc", b""), zipfile.ZIP_STORED, "more than 2 files"),
        ({}, {"a": bytes(limits.FILE_BYTES + 1)}, zipfile.ZIP_DEFLATED, "a: is larger than 16 MB"),
        ({}, {"a": b"x"}, zipfile.ZIP_BZIP2, "not a zip archive that can be read"),
    ],
    ids=["files", "size", "method"],
)
def test_limits(tmp_path, monkeypatch, limit, files, method, said):
    for name, value in limit.items():
        monkeypatch.setattr(limits, name, value)
    with pytest.raises(InputError, match=said):
        contents(zipped(tmp_path, files, method))


@pytest.mark.parametrize(("stated", "said"), [(2**31, "would unpack to more than 768 MB"), (5, "damaged")])
def test_the_size_that_an_archive_states_is_a_bound(tmp_path, stated, said):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", bytes(10_000))
        archive.infolist()[0].file_size = stated
    with pytest.raises(InputError, match=said):
        contents(tmp_path / "a.zip")


@pytest.mark.parametrize("zip64", [False, True])
def test_a_huge_directory_is_refused_before_it_is_read(tmp_path, monkeypatch, zip64):
    if zip64:
        monkeypatch.setattr(zipfile, "ZIP_FILECOUNT_LIMIT", 1)
    assert contents(zipped(tmp_path, {"a": b"", "b": b""})) == {"a": b"", "b": b""}
    path = zipped(tmp_path, {f"{number:060000}": b"" for number in range(140)})
    with pytest.raises(InputError, match="more than 20,000 files"):
        contents(path)
