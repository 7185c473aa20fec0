import pytest

from resleeve.core import limits
from resleeve.core.errors import InputError
from resleeve.library.builder import build_library
from resleeve.library.catalogue_set import CatalogueSet
from resleeve.library.reading import read_file, read_path
from resleeve.library.sources import SOURCES
from resleeve.text import say
from tests.library.mirror import SMALL_BOOK, archive_of


@pytest.mark.parametrize("length", [None, False], ids=["with length", "without"])
def test_the_pinned_commit_is_fetched_with_progress(mirror, length):
    mirror.length, told = length, []
    library = build_library("phasesix", progress=lambda message, *_: told.append(say(message)))
    commit = SOURCES["phasesix"].commit
    assert mirror.asked == [f"/SvenBroeckling/phasesix-rulebook/zip/{commit}"]
    assert [words.split()[0] for words in (told[0], told[1], told[-1])] == [
        "Connecting",
        "Downloading:",
        "Reading",
    ]
    assert (library.about["commit"], library.about["licence_text"]) == (commit, "Share and share alike.")
    assert CatalogueSet(libraries=[library]).get("items", "Hackbrett").id == "phasesix:zither"


def test_a_local_archive_needs_no_download(mirror, tmp_path):
    (tmp_path / "book.zip").write_bytes(archive_of(SMALL_BOOK))
    library = build_library("nexus", str(tmp_path / "book.zip"))
    assert [entry.name for _, entry in library.entries(["items"])] == ["Theremin"]
    assert (mirror.asked, library.about["commit"]) == ([], None)


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ({"status": 404}, "HTTP 404"),
        ({"length": 10**6}, "broke off"),
        ({"length": limits.ARCHIVE_BYTES + 1}, "larger than 768 MB"),
        ({"content": b"<html>Sign in to this Wi-Fi</html>"}, r"^http://127.*not a zip archive"),
        ({"content": archive_of({"readme.md": "x"})}, "no appendix"),
    ],
)
def test_a_download_that_goes_wrong(mirror, fault, said):
    vars(mirror).update(fault)
    with pytest.raises(InputError, match=said):
        build_library("phasesix")


def test_an_endless_download_is_cut_off(mirror, monkeypatch):
    mirror.length = False
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 100)
    with pytest.raises(InputError, match="is larger than"):
        build_library("phasesix")


@pytest.mark.parametrize("name", ["../up", "starter", "homebrew", "A B", ""])
def test_a_name_must_be_plain(name, tmp_path):
    with pytest.raises(InputError, match="cannot name a library"):
        build_library(name, str(tmp_path))


def test_a_public_name_is_not_given_to_other_content(mirror):
    with pytest.raises(InputError, match="another name"):
        build_library("gcs")


def test_a_folder_of_homebrew_is_read_whole_or_not_at_all(tmp_path):
    (tmp_path / "a.csv").write_text("name,strain\nEye,1\n")
    (tmp_path / "b.yaml").write_text("morphs:\n  - name: Shell\n")
    assert read_path(tmp_path).catalogue.counts() == {"implants": 1, "morphs": 1}
    (tmp_path / "b.yaml").write_text("morphs:\n  - name: Shell\n    st: strong\n")
    with pytest.raises(InputError, match=r"b.yaml, line 3, morphs\[0\].st"):
        read_path(tmp_path)


@pytest.mark.parametrize(
    "content", [b"name\tstrain\nEye\t1", b"# ours\nimplants: [{name: Eye}]", b'{"implants": [{"id": "eye"}]}']
)
def test_without_a_known_ending_the_content_decides(content):
    assert read_file(content, "export.txt").catalogue.implants[0].id == "eye"


def test_a_gcs_archive_survives_a_broken_file_and_lists_copies_once(mirror, shared_data):
    skills = (shared_data / "gcs/Library/Basic Set/Basic Set Skills.skl").read_bytes()
    body = (shared_data / "gcs/Library/Transhuman Space/Parahumans/Viking.gct").read_bytes()
    files = {"L/a.skl": skills, "L/b.gct": body, "L/copies/b.gct": body, "L/bad.adq": "{", "L/hero.gcs": "{"}
    mirror.content = archive_of(files)
    library = build_library("gcs")
    assert library.about["counts"]["morphs"] == 1
    assert CatalogueSet(libraries=[library]).get("skills", "gcs:Hiking").attribute == "ht"
    assert "L/bad.adq: left out" in say(library.report)
    assert "1 character sheet" in say(library.report)
