"""What a person would do with which file, and what they would write in it."""

from collections.abc import Callable

from turnsmith.api_codebase.filesystem import corpus
from turnsmith.api_codebase.filesystem.state import DOWNLOADS, HOME, Disk, File, Folder, line_for
from turnsmith.kit import Draw

Context = Draw[Disk]


def outline(file: File) -> corpus.Outline | None:
    """What sort of text file it is. A new name always begins with the old one."""
    if file.binary_kb:
        return None
    return next((found for stem, found in corpus.OUTLINE.items() if file.name.startswith(stem)), None)


def untouched(c: Context, file: File) -> bool:
    """The conversation has not written, made or moved it."""
    return file.modified != c.today and not file.hidden


def readable(_c: Context, file: File) -> bool:
    return not file.hidden and len(file.lines) > 4


def editable(_c: Context, file: File) -> bool:
    return not file.read_only and file.folder_name != "archive" and outline(file) is not None


def disposable(c: Context, file: File) -> bool:
    """Nobody deletes what they have just worked on."""
    return untouched(c, file) and not file.read_only


def movable(c: Context, file: File) -> bool:
    placed = file.modified == c.today and not {"move_file", "copy_file", "create_file"}.isdisjoint(c.done)
    return not (file.hidden or file.read_only or placed) and file.folder_name != "archive"


def renamable(c: Context, file: File) -> bool:
    named = file.modified == c.today and not {"rename_file", "copy_file", "create_file"}.isdisjoint(c.done)
    return not (file.hidden or file.read_only or named)


def copyable(c: Context, file: File) -> bool:
    copied = file.modified == c.today and not {"copy_file", "move_file"}.isdisjoint(c.done)
    return file.size_kb > 0 and not (file.hidden or copied) and file.folder_name != "archive"


def namesake(c: Context, file: File) -> File | None:
    """Another file of the same name."""
    return next((other for other in c.state.files if other is not file and other.path.endswith(f"/{file.name}")), None)


def has_earlier_version(c: Context, file: File) -> bool:
    return bool(file.content) and file.folder != DOWNLOADS and namesake(c, file) is not None


def other_version(c: Context) -> str | None:
    other = namesake(c, c.records["first"])
    return other.path if other else None


def clash(c: Context) -> str | None:
    """A folder that cannot take the file, since it has one of that name."""
    other = namesake(c, c.records["path"])
    return other.folder if other and other.folder_name == "archive" else None


def files_in(c: Context, folder: Folder) -> list[File]:
    return [file for file in c.state.files if file.folder == folder.folder]


def filled(c: Context, folder: Folder) -> bool:
    return len(files_in(c, folder)) > 1


def sizeable(c: Context, folder: Folder) -> bool:
    return any(file.binary_kb and file.path.startswith(f"{folder.folder}/") for file in c.state.files)


def is_new(folder: Folder) -> bool:
    """The user made it in this conversation."""
    known = ("home", "documents", "downloads", "photos", *corpus.OUTLINES, *corpus.PAPERS)
    return folder.name not in (*known, *corpus.CATCH_ALLS, *corpus.LEFTOVERS)


def suits(c: Context, folder: Folder) -> bool:
    """Whether the file that has been drawn could belong in a folder."""
    file: File = c.records["path"]
    if folder.folder == file.folder or folder.name == file.stem:
        return False
    if file.folder == DOWNLOADS and folder.name in {"pdf": corpus.PAPERS, "photo": ("photos",)}.get(file.type, ()):
        return True
    return folder.name in corpus.CATCH_ALLS or is_new(folder)


def can_nest(_c: Context, folder: Folder) -> bool:
    return folder.folder != HOME and folder.name not in corpus.LEFTOVERS and not is_new(folder)


def unused_item(c: Context) -> str | None:
    return _item(c, present=False)


def used_item(c: Context) -> str | None:
    return _item(c, present=True)


def new_line(c: Context) -> str | None:
    found, item = outline(c.records["path"]), unused_item(c)
    return line_for(c, found, item) if found and item else None


def new_file_name(c: Context) -> str | None:
    """The name of a text file that fits the folder, and that no other file has."""
    names = {file.stem for file in c.state.files}
    stems = [stem for stem in corpus.OUTLINES.get(c.records["folder"].name, corpus.OUTLINE) if stem not in names]
    return (stem := c.rng.choice(stems)) + corpus.OUTLINE[stem].extension if stems else None


def taken_file_name(c: Context) -> str | None:
    return next((file.name for file in files_in(c, c.records["folder"]) if readable(c, file)), None)


def variant(block: str) -> Callable[[Context], str]:
    """Draws a name that is made from the file's own."""
    return lambda c: c.text(
        block, stem=c.records["path"].stem, extension=c.records["path"].extension, year=c.today.year
    )


def _item(c: Context, present: bool) -> str | None:
    file = c.records["path"]
    found = outline(file)
    items = [item for item in found.items if file.content.lower().count(item.lower()) == present] if found else []
    return c.rng.choice(items) if items else None
