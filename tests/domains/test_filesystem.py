from datetime import date
from random import Random

import pytest

from tests.domains.rig import TODAY, Rig
from turnsmith.api_codebase.filesystem import domain
from turnsmith.api_codebase.filesystem.state import Disk, grow
from turnsmith.kit import Scene

LIST, OLD, PDF = "~/home-life/shopping-list.txt", "~/archive/shopping-list.txt", "~/home-life/halvex-invoice.pdf"


def disk():
    return Disk(
        today=TODAY,
        working_directory="~/home-life",
        folders=[{"folder": path} for path in ("~", "~/home-life", "~/home-life/temp", "~/archive")],
        files=[
            {"path": LIST, "modified": date(2027, 3, 8), "content": "oats\nCat food\nlemons x2"},
            {"path": OLD, "modified": date(2026, 9, 1), "content": "oats\nhoney", "read_only": True},
            {"path": PDF, "modified": date(2027, 3, 1), "binary_kb": 200},
            {"path": "~/home-life/.sync", "modified": date(2027, 3, 7), "content": "on"},
        ],
    )


@pytest.fixture
def rig():
    return Rig(domain, disk())


def paths(rows):
    return [row["path"] for row in rows]


def files(rig):
    return sorted(rig.env.dump("filesystem")["files"], key=lambda file: file["path"])


def test_working_directory(rig):
    assert rig.ok("get_working_directory") == {"folder": "~/home-life", "name": "home-life"}
    assert rig.ok("change_directory", folder="../Archive/")["folder"] == "~/archive"
    assert rig.ok("read_file", path="./shopping-list.txt")["path"] == OLD
    rig.refused("change_directory", "no folder ~/archive/temp", folder="temp")
    rig.refused("change_directory", "above the home folder", folder="../..")
    rig.refused("change_directory", "starts with ~", folder="/archive")
    rig.refused("get_working_directory", "Invalid arguments", folder="~")


def test_listing(rig):
    listing = rig.ok("list_folder")
    assert (listing["subfolders"], paths(listing["files"])) == (["temp"], [PDF, LIST])
    assert paths(rig.ok("list_folder", hidden=True)["files"]) == ["~/home-life/.sync", PDF, LIST]
    assert rig.ok("list_folder", folder="~")["subfolders"] == ["archive", "home-life"]
    rig.refused("list_folder", "no folder", folder=LIST)


def test_searching_by_name(rig):
    assert paths(rig.ok("find_files", name="Shopping list")["matches"]) == [OLD, LIST]
    assert paths(rig.ok("find_files", name="hal*.pdf")["matches"]) == [PDF]
    rig.refused("find_files", "No file", name="pdf*hal")
    assert rig.ok("find_folders", name="TEMP")["matches"] == [{"folder": "~/home-life/temp", "name": "temp"}]
    rig.refused("find_folders", "No folder", name="photos")


def test_recent_files(rig):
    assert paths(rig.ok("list_recent_files")["files"]) == [LIST]
    assert paths(rig.ok("list_recent_files", days=8)["files"]) == [LIST, PDF]
    rig.refused("list_recent_files", "negative", days=-1)


def test_sizes(rig):
    info = rig.ok("get_file_info", path=PDF)
    assert (info["type"], info["size_kb"], info["modified"], info["read_only"]) == ("pdf", 200, "2027-03-01", False)
    rig.refused("get_file_info", "no file ~/home-life/gone.txt", path="gone.txt")
    usage = rig.ok("get_disk_usage", folder="~")
    assert (usage["size_kb"], usage["file_count"]) == (203, 4)
    rig.refused("get_disk_usage", "no folder", folder="gone")


def test_reading(rig):
    assert rig.ok("read_file", path=LIST)["lines"] == ["oats", "Cat food", "lemons x2"]
    assert rig.ok("read_first_lines", path=LIST, count=2)["lines"] == ["oats", "Cat food"]
    assert rig.ok("read_last_lines", path=LIST, count=2)["lines"] == ["Cat food", "lemons x2"]
    assert rig.ok("view_sorted_file", path=LIST)["lines"] == ["Cat food", "lemons x2", "oats"]
    rig.refused("read_file", "not a text file", path=PDF)
    rig.refused("read_first_lines", "at least 1", path=LIST, count=0)
    rig.refused("read_last_lines", "at least 1", path=LIST, count=0)
    rig.refused("view_sorted_file", "not a text file", path=PDF)


def test_searching_counting_and_comparing(rig):
    hits = rig.ok("search_in_file", path=LIST, text="cat")
    assert (hits["lines"], hits["line_numbers"]) == (["Cat food"], [2])
    rig.refused("search_in_file", "blank", path=LIST, text=" ")
    counts = rig.ok("count_file_text", path=LIST)
    assert (counts["line_count"], counts["word_count"], counts["character_count"]) == (3, 5, 23)
    rig.refused("count_file_text", "not a text file", path=PDF)
    assert rig.ok("compare_files", first=LIST, second=OLD) == {
        "identical": False,
        "only_in_first": ["Cat food", "lemons x2"],
        "only_in_second": ["honey"],
    }
    rig.refused("compare_files", "not a text file", first=LIST, second=PDF)


def test_editing(rig):
    assert rig.ok("create_file", folder="temp", name="todo.txt")["path"] == "~/home-life/temp/todo.txt"
    rig.ok("append_to_file", path="temp/todo.txt", text="call Noor\n")
    rig.ok("append_to_file", path="temp/todo.txt", text="pay Noor")
    assert rig.ok("replace_in_file", path="temp/todo.txt", old="Noor", new="Felix")["replacements"] == 2
    assert rig.ok("read_file", path="temp/todo.txt")["lines"] == ["call Felix", "pay Felix"]
    rig.ok("write_file", path=LIST, text="basil")
    assert rig.ok("read_file", path=LIST)["lines"] == ["basil"]
    assert rig.ok("get_file_info", path=LIST)["modified"] == str(TODAY)
    rig.refused("create_file", "exists already", folder=".", name="Temp")
    rig.refused("create_file", "not a path", folder=".", name="temp/a.txt")
    rig.refused("write_file", "no file", path="new.txt", text="x")
    rig.refused("append_to_file", "not a text file", path=PDF, text="x")
    rig.refused("replace_in_file", "does not contain", path=LIST, old="Basil", new="mint")


def test_a_read_only_file_cannot_change(rig):
    rig.refused("write_file", "read-only", path=OLD, text="x")
    rig.refused("append_to_file", "read-only", path=OLD, text="x")
    rig.refused("move_file", "read-only", path=OLD, folder="~")
    rig.refused("rename_file", "read-only", path=OLD, name="old.txt")
    rig.refused("delete_file", "read-only", path=OLD)
    assert rig.ok("set_read_only", path=OLD, read_only=False)["read_only"] is False
    assert rig.ok("delete_file", path=OLD) == {"removed": OLD}
    rig.refused("set_read_only", "no file", path=OLD, read_only=True)


def test_copying_moving_and_renaming(rig):
    rig.refused("copy_file", "exists already", path=LIST, folder="~/archive")
    rig.refused("move_file", "exists already", path=LIST, folder="~/archive")
    rig.refused("rename_file", "exists already", path=LIST, name=".sync")
    copy = rig.ok("copy_file", path=OLD, name="spare.txt")["path"]
    assert (copy, rig.ok("get_file_info", path=copy)["read_only"]) == ("~/archive/spare.txt", False)
    assert rig.ok("move_file", path=PDF, folder="~")["path"] == "~/halvex-invoice.pdf"
    assert rig.ok("rename_file", path=LIST, name="food.txt")["path"] == "~/home-life/food.txt"
    rig.refused("read_file", "no file", path=LIST)


def test_every_route_ends_in_the_same_state():
    moved, copied, retyped = (Rig(domain, disk()) for _ in range(3))
    moved.ok("append_to_file", path=LIST, text="basil")
    moved.ok("move_file", path=LIST, folder="temp")
    copied.ok("copy_file", path=LIST, folder="temp")
    copied.ok("delete_file", path=LIST)
    copied.ok("append_to_file", path="temp/shopping-list.txt", text="\nbasil\n")
    retyped.ok("delete_file", path=LIST)
    retyped.ok("create_file", folder="temp", name="shopping-list.txt")
    retyped.ok("write_file", path="temp/shopping-list.txt", text="oats\nCat food\nlemons x2\nbasil\n")
    assert files(moved) == files(copied) == files(retyped)


def test_folders(rig):
    assert rig.ok("make_folder", parent="temp", name="drafts")["folder"] == "~/home-life/temp/drafts"
    rig.refused("make_folder", "exists already", parent="~", name="archive")
    rig.refused("remove_folder", "not empty", folder="temp")
    rig.refused("remove_folder", "not empty", folder="~/archive")
    rig.refused("remove_folder", "working directory", folder=".")
    assert rig.ok("remove_folder", folder="temp/drafts") == {"removed": "~/home-life/temp/drafts"}
    assert rig.ok("list_folder", folder="temp")["subfolders"] == []


def test_zipping(rig):
    assert rig.ok("zip_folder", folder=".")["saved_as"] == "~/home-life.zip"
    assert rig.ok("get_file_info", path="~/home-life.zip")["size_kb"] == 181
    rig.refused("zip_folder", "exists already", folder=".")
    rig.refused("zip_folder", "no files", folder="temp")
    rig.refused("zip_folder", "home folder", folder="~")


def test_each_file_in_the_haystack_has_its_own_path_and_day():
    state, scene = disk(), Scene(Random(1), None, TODAY, None)
    for count in (0, 30, 900):
        grow(scene, state, count)
    assert len({file.path for file in state.files}) == len({file.modified for file in state.files}) == 934
