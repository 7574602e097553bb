"""The file system's tools."""

import re
from collections.abc import Iterable

from turnsmith.api_codebase.filesystem import kinds as k
from turnsmith.api_codebase.filesystem.state import HOME, Disk, File, Folder, grow, recipe
from turnsmith.kit import Domain, Haystack, Record, Refusal

domain = Domain(
    "filesystem",
    Disk,
    recipe,
    rules=(
        "Files: a path starts at the home folder (~) or is relative to the working directory. A file or folder that "
        "the user names without a path may be anywhere. Hidden files count only when the user asks for them. A file's "
        "modified date is the day it was last written, copied, moved or renamed."
    ),
    haystack=Haystack("list_folder", grow),
)
LONGEST_NAME = 255


class Place(Record):
    folder: k.FolderPath
    name: str


class Places(Record):
    matches: list[Place]


class Named(Record):
    path: k.FilePath
    name: str


class Row(Named):
    type: k.Type
    modified: k.Modified


class Entry(Row):
    size_kb: k.Size


class Details(Entry):
    read_only: bool


class Listing(Record):
    folder: k.FolderPath
    subfolders: list[str]
    files: list[Entry]


class Match(Named):
    type: k.Type
    folder_name: str


class Matches(Record):
    matches: list[Match]


class Recent(Record):
    files: list[Row]


class Excerpt(Named):
    lines: list[str]


class Hits(Excerpt):
    line_numbers: list[int]


class Counts(Named):
    line_count: int
    word_count: int
    character_count: int


class Differences(Record):
    identical: bool
    only_in_first: list[str]
    only_in_second: list[str]


class Usage(Place):
    size_kb: k.Size
    file_count: int


class Replaced(Named):
    replacements: int


class Protection(Named):
    read_only: bool


class Zipped(Record):
    saved_as: str
    """Not a `FilePath`, since a later "it" could mean the folder as well as the zip file."""
    name: str


class Removed(Record):
    removed: str


@domain.tool("read")
def get_working_directory(state: Disk) -> Place:
    """Get the path of the working directory."""
    return _place(_folder(state, "."))


@domain.tool("session")
def change_directory(state: Disk, folder: k.FolderPath) -> Place:
    """Make an existing folder the working directory."""
    found = _folder(state, folder)
    state.working_directory = found.folder
    return _place(found)


@domain.tool("read")
def list_folder(state: Disk, folder: k.FolderPath = ".", hidden: bool = False) -> Listing:
    """List the subfolders and files directly inside a folder, with each file's size and modified date.

    Args:
        hidden: Whether to include files whose names start with a dot.
    """
    path = _folder(state, folder).folder
    files = _by_path(file for file in state.files if file.folder == path and (hidden or not file.hidden))
    return Listing(
        folder=path,
        subfolders=sorted(other.name for other in state.folders if other.parent == path),
        files=[Entry.model_validate(file, from_attributes=True) for file in files],
    )


@domain.tool("read")
def find_files(state: Disk, name: str) -> Matches:
    """Search every folder for files whose names contain some text, ignoring case.

    Args:
        name: A file's name, or part of it. A space matches a hyphen or an underscore, and * matches anything.
    """
    parts = _search_parts(name)
    found = _by_path(file for file in state.files if _has_parts(file.name, parts))
    if not found:
        raise Refusal(f"No file has {name!r} in its name.")
    return Matches(matches=[Match.model_validate(file, from_attributes=True) for file in found])


@domain.tool("read")
def find_folders(state: Disk, name: str) -> Places:
    """Search everywhere for folders whose names contain some text, ignoring case.

    Args:
        name: A folder's name, or part of it. Use * for every folder.
    """
    parts = _search_parts(name)
    found = [_place(folder) for folder in state.folders if _has_parts(folder.name, parts)]
    if not found:
        raise Refusal(f"No folder has {name!r} in its name.")
    return Places(matches=found)


@domain.tool("read")
def list_recent_files(state: Disk, days: k.Days = 7) -> Recent:
    """List the files in all folders that were modified at most so many days ago, newest first. Hidden files are
    left out."""
    if days < 0:
        raise Refusal("The number of days cannot be negative.")
    files = _by_path(file for file in state.files if (state.today - file.modified).days <= days and not file.hidden)
    files.sort(key=lambda file: file.modified, reverse=True)
    return Recent(files=[Row.model_validate(file, from_attributes=True) for file in files])


@domain.tool("read")
def get_file_info(state: Disk, path: k.FilePath) -> Details:
    """Get a file's type, modified date and size in KB, and whether it is read-only."""
    return Details.model_validate(_file(state, path), from_attributes=True)


@domain.tool("read")
def get_disk_usage(state: Disk, folder: k.FolderPath) -> Usage:
    """Get the total size in KB and the number of the files in a folder, subfolders and hidden files included."""
    found = _folder(state, folder)
    files = _within(state, found)
    return Usage(folder=found.folder, name=found.name, size_kb=sum(f.size_kb for f in files), file_count=len(files))


@domain.tool("read")
def read_file(state: Disk, path: k.FilePath) -> Excerpt:
    """Read all of a text or CSV file. PDFs, photos and zip files are not text, and no tool can read or edit them."""
    file = _text(state, path)
    return _excerpt(file, file.lines)


@domain.tool("read")
def read_first_lines(state: Disk, path: k.FilePath, count: k.Lines) -> Excerpt:
    """Read the first lines of a text file, at least one."""
    file = _text(state, path)
    return _excerpt(file, file.lines[: _at_least_one(count)])


@domain.tool("read")
def read_last_lines(state: Disk, path: k.FilePath, count: k.Lines) -> Excerpt:
    """Read the last lines of a text file, at least one."""
    file = _text(state, path)
    return _excerpt(file, file.lines[-_at_least_one(count) :])


@domain.tool("read")
def search_in_file(state: Disk, path: k.FilePath, text: k.Phrase) -> Hits:
    """Find the lines of a text file that contain some text, ignoring case. Lines are numbered from 1."""
    file, wanted = _text(state, path), _not_blank(text).casefold()
    hits = {number: line for number, line in enumerate(file.lines, 1) if wanted in line.casefold()}
    return Hits(path=file.path, name=file.name, lines=list(hits.values()), line_numbers=list(hits))


@domain.tool("read")
def count_file_text(state: Disk, path: k.FilePath) -> Counts:
    """Count the lines, words and characters in a text file. Words are separated by white space."""
    file = _text(state, path)
    return Counts(
        path=file.path,
        name=file.name,
        line_count=len(file.lines),
        word_count=len(file.content.split()),
        character_count=len(file.content),
    )


@domain.tool("read")
def view_sorted_file(state: Disk, path: k.FilePath) -> Excerpt:
    """Show a text file's lines in alphabetical order. The file is not changed."""
    file = _text(state, path)
    return _excerpt(file, sorted(file.lines, key=str.casefold))


@domain.tool("read")
def compare_files(state: Disk, first: k.FilePath, second: k.FilePath) -> Differences:
    """Compare two text files, giving the lines that only one of them has."""
    one, other = _text(state, first).lines, _text(state, second).lines
    return Differences(
        identical=one == other,
        only_in_first=[line for line in one if line not in other],
        only_in_second=[line for line in other if line not in one],
    )


@domain.tool("write", creates=True, substitutes=["copy_file"])
def create_file(state: Disk, folder: k.FolderPath, name: k.FileName) -> Named:
    """Create an empty text file in an existing folder. Nothing there may have that name already."""
    file = File(path=_vacant(state, _folder(state, folder).folder, name), modified=state.today)
    state.files.append(file)
    return _named(file)


@domain.tool("write", substitutes=["append_to_file", "replace_in_file"])
def write_file(state: Disk, path: k.FilePath, text: k.Content) -> Named:
    """Overwrite all the contents of an existing text file that is not read-only."""
    return _save(state, _writable(_text(state, path)), text)


@domain.tool("write", substitutes=["write_file"])
def append_to_file(state: Disk, path: k.FilePath, text: k.Content) -> Named:
    """Add text on a new line at the end of an existing text file that is not read-only."""
    file = _writable(_text(state, path))
    return _save(state, file, file.content + "\n" + _not_blank(text).strip("\r\n"))


@domain.tool("write", substitutes=["write_file"])
def replace_in_file(state: Disk, path: k.FilePath, old: k.Phrase, new: k.Replacement) -> Replaced:
    """Replace every occurrence of some text in a text file that is not read-only. The text must be there, in the
    same case."""
    file = _writable(_text(state, path))
    if not (count := file.content.count(_not_blank(old))):
        raise Refusal(f"{file.path} does not contain {old!r}.")
    _save(state, file, file.content.replace(old, new))
    return Replaced(path=file.path, name=file.name, replacements=count)


@domain.tool("write", creates=True, substitutes=["create_file", "write_file"])
def copy_file(
    state: Disk, path: k.FilePath, folder: k.FolderPath | None = None, name: k.FileName | None = None
) -> Named:
    """Copy a file. Nothing is ever overwritten, so the copy's name must be free in its folder. A copy is not
    read-only.

    Args:
        folder: The existing folder for the copy. By default, the original's folder.
        name: The copy's name, with its extension. Leave it out to keep the name, unless the user gives another.
    """
    file = _file(state, path)
    target = _vacant(state, _folder(state, folder).folder if folder else file.folder, name or file.name)
    copy = file.model_copy(update={"path": target, "modified": state.today, "read_only": False})
    state.files.append(copy)
    return _named(copy)


@domain.tool("write", substitutes=["copy_file", "delete_file"])
def move_file(state: Disk, path: k.FilePath, folder: k.FolderPath) -> Named:
    """Move a file that is not read-only into an existing folder. Nothing there may have its name already."""
    file = _writable(_file(state, path))
    file.path, file.modified = _vacant(state, _folder(state, folder).folder, file.name), state.today
    return _named(file)


@domain.tool("write", substitutes=["copy_file", "delete_file"])
def rename_file(state: Disk, path: k.FilePath, name: k.FileName) -> Named:
    """Rename a file that is not read-only. Nothing in its folder may have the new name already."""
    file = _writable(_file(state, path))
    file.path, file.modified = _vacant(state, file.folder, name), state.today
    return _named(file)


@domain.tool("write")
def delete_file(state: Disk, path: k.FilePath) -> Removed:
    """Delete a file for good. A read-only file cannot be deleted."""
    file = _writable(_file(state, path))
    state.files.remove(file)
    return Removed(removed=file.path)


@domain.tool("write")
def set_read_only(state: Disk, path: k.FilePath, read_only: bool) -> Protection:
    """Lock a file as read-only, or unlock it. A read-only file cannot be edited, moved, renamed or deleted.

    Args:
        read_only: True to lock the file, false to make it writable.
    """
    file = _file(state, path)
    file.read_only = read_only
    return Protection(path=file.path, name=file.name, read_only=read_only)


@domain.tool("write", creates=True)
def make_folder(state: Disk, parent: k.FolderPath, name: k.FolderName) -> Place:
    """Create a folder inside an existing one. Nothing there may have that name already."""
    folder = Folder(folder=_vacant(state, _folder(state, parent).folder, name))
    state.folders.append(folder)
    return _place(folder)


@domain.tool("write")
def remove_folder(state: Disk, folder: k.FolderPath) -> Removed:
    """Remove an empty folder. It cannot be the home folder or the working directory."""
    found = _folder(state, folder)
    if found.folder in (HOME, state.working_directory):
        raise Refusal("The home folder and the working directory cannot be removed.")
    if _within(state, found) or any(other.parent == found.folder for other in state.folders):
        raise Refusal(f"{found.folder} is not empty.")
    state.folders.remove(found)
    return Removed(removed=found.folder)


@domain.tool("write")
def zip_folder(state: Disk, folder: k.FolderPath) -> Zipped:
    """Compress a folder into a zip file. The zip file is named after the folder and saved next to it, where that
    name must be free. The folder is kept; it must hold some files and cannot be the home folder."""
    found = _folder(state, folder)
    if found.folder == HOME:
        raise Refusal("The home folder cannot be zipped.")
    if not (files := _within(state, found)):
        raise Refusal(f"{found.folder} holds no files.")
    size = max(1, sum(file.size_kb for file in files) * 9 // 10)
    file = File(path=_vacant(state, found.parent, f"{found.name}.zip"), modified=state.today, binary_kb=size)
    state.files.append(file)
    return Zipped(saved_as=file.path, name=file.name)


def _canonical(state: Disk, path: str) -> str:
    """A path from the home folder, with no "." or ".." in it."""
    steps = _not_blank(path).strip().split("/")
    if not steps[0]:
        raise Refusal("A path starts with ~ or is relative to the working directory.")
    parts = [steps.pop(0)] if steps[0] == HOME else state.working_directory.split("/")
    for step in steps:
        if step == "..":
            if parts == [HOME]:
                raise Refusal("Nothing above the home folder can be reached.")
            parts.pop()
        elif step not in ("", "."):
            parts.append(step)
    return "/".join(parts)


def _folder(state: Disk, path: str) -> Folder:
    wanted = _canonical(state, path)
    for folder in state.folders:
        if folder.folder.lower() == wanted.lower():
            return folder
    raise Refusal(f"There is no folder {wanted}.")


def _file(state: Disk, path: str) -> File:
    wanted = _canonical(state, path)
    for file in state.files:
        if file.path.lower() == wanted.lower():
            return file
    raise Refusal(f"There is no file {wanted}.")


def _text(state: Disk, path: str) -> File:
    file = _file(state, path)
    if file.binary_kb:
        raise Refusal(f"{file.path} is not a text file.")
    return file


def _writable(file: File) -> File:
    if file.read_only:
        raise Refusal(f"{file.path} is read-only.")
    return file


def _vacant(state: Disk, folder: str, name: str) -> str:
    """The path of something new in a folder."""
    name = name.strip()
    if name in ("", ".", "..", HOME) or "/" in name or not name.isprintable() or len(name) > LONGEST_NAME:
        raise Refusal(f"A name must be 1 to {LONGEST_NAME} printable characters, and not a path.")
    path = f"{folder}/{name}"
    taken = [*(file.path for file in state.files), *(other.folder for other in state.folders)]
    if path.lower() in map(str.lower, taken):
        raise Refusal(f"{path} exists already.")
    return path


def _save(state: Disk, file: File, text: str) -> Named:
    file.content, file.modified = "\n".join(text.splitlines()).strip("\n"), state.today
    return _named(file)


def _within(state: Disk, folder: Folder) -> list[File]:
    return [file for file in state.files if file.path.startswith(f"{folder.folder}/")]


def _not_blank(text: str) -> str:
    if not text.strip():
        raise Refusal("A path, name or text cannot be blank.")
    return text


def _at_least_one(count: int) -> int:
    if count < 1:
        raise Refusal("The number of lines must be at least 1.")
    return count


def _search_parts(name: str) -> list[str]:
    return re.sub("[ _]", "-", _not_blank(name).strip().lower()).split("*")


def _has_parts(name: str, parts: list[str]) -> bool:
    rest = name.lower().replace(" ", "-").replace("_", "-")
    for part in filter(None, parts):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def _by_path(files: Iterable[File]) -> list[File]:
    return sorted(files, key=lambda file: file.path)


def _place(folder: Folder) -> Place:
    return Place(folder=folder.folder, name=folder.name)


def _named(file: File) -> Named:
    return Named(path=file.path, name=file.name)


def _excerpt(file: File, lines: list[str]) -> Excerpt:
    return Excerpt(path=file.path, name=file.name, lines=lines)
