"""What the values in a file system mean, and how people speak of them."""

from datetime import date
from typing import Annotated, Any, Literal

from turnsmith.kit import Choice, Day, Draw, Entity, Find, Kind, Text, grouped

_STAMPING = frozenset(
    ("create_file", "write_file", "append_to_file", "replace_in_file", "copy_file", "move_file", "rename_file", "zip_folder")
)  # fmt: skip


def undisturbed(c: Draw[Any]) -> bool:
    """Whether dates and sizes are still as the user remembers them."""
    return _STAMPING.isdisjoint(c.done) and "delete_file" not in c.done


def _say_lines(count: int, _today: date) -> list[str]:
    word = {2: "two", 3: "three", 4: "four"}.get(count, count)
    return [f"{count} lines", f"{word} lines"]


def _say_days(days: int, _today: date) -> list[str]:
    return [f"{days} days", *{7: ["seven days"], 10: ["ten days"], 14: ["two weeks"]}.get(days, [])]


FOLDER = Entity(
    "folder",
    "The path of a folder, from ~ or from the working directory.",
    key="folder",
    records=lambda state: state.folders,
    known=0.2,
    aliases=["name"],
    recalled="[that folder|that folder|that same folder|that directory]",
    earlier="",
    found=[
        Find("find_folders", "[the|the|my] {name} [folder|folder|folder|directory]"),
        Find("get_working_directory", "[the current folder|my working directory|the current directory]"),
    ],
    question="Which folder [do you have in mind|should I use|do you mean]?",
    called=["folder", "director", "where", "which", "destination", "location", "path"],
)
FILE = Entity(
    "file",
    "The path of a file, from ~ or from the working directory.",
    key="path",
    records=lambda state: state.files,
    known=0.1,
    aliases=["name"],
    recalled="[that file|that file|that same file|this file]",
    earlier="",
    found=[
        Find("find_files", "{name}"),
        Find("find_files", "[{name}|{name}|the file {name}|my {name}|the file called {name}]"),
        Find("find_files", "{name} [in the|in my|from the] {folder_name} folder"),
        Find("find_files", "the archived [copy|version] of {name}", where={"folder_name": "archive"}),
        Find("find_files", "[my|the] {title} file", args={"name": "title"}, where={"type": "text"}),
        Find("find_files", "[my|the] {title} [spreadsheet|CSV]", args={"name": "title"}, where={"type": "spreadsheet"}),
        Find("find_files", "the {title}[| PDF]", args={"name": "title"}, where={"type": "pdf"}),
        Find("find_files", "[my|the] {title} [photo|picture]", args={"name": "title"}, where={"type": "photo"}),
        Find("find_files", "the one in the {folder_name} folder", listed=True),
        Find("list_recent_files", "the [file|{type}] I [saved|last saved] {modified}", when=undisturbed),
        Find("list_recent_files", "the one [I saved|that was changed] {modified}", listed=True),
        Find("list_folder", "the [file|{type}] in {folder} that [I saved|was last changed] {modified}", when=undisturbed),
        Find("list_folder", "the [largest|biggest] file in {folder}", highest="size_kb", when=undisturbed),
        Find("list_folder", "the [newest|most recent] file in {folder}", highest="modified", when=undisturbed),
        Find("list_folder", "the oldest file in {folder}", lowest="modified", when=undisturbed),
        Find("list_folder", "the [largest|biggest] [one|of those files]", highest="size_kb", listed=True),
        Find("list_folder", "the [newest|most recent] [one|of those files]", highest="modified", listed=True),
        Find("list_folder", "the oldest [one|of those files]", lowest="modified", listed=True),
    ],
    question="Which file [do you mean|is it|do you have in mind]?",
    called=["file", "which", "name", "path"],
)  # fmt: skip
_NAMING = ["name", "call", "title"]
FILE_NAME = Kind(
    "file name",
    "A file name with its extension, and no folder.",
    say='"{}"',
    question="What [should the file be called|name should I give the file]?",
    called=_NAMING,
)
FOLDER_NAME = Kind(
    "folder name",
    "A name, not a path.",
    say='"{}"',
    question="What [should the folder be called|name should I give the folder]?",
    called=_NAMING,
)
CONTENT = Text(
    "text",
    "The text, exactly as it is to be stored.",
    question="What [should it say|text should I put in|would you like it to say]?",
    called=["text", "say", "what", "content", "line", "word", "entry"],
)
REPLACEMENT = Text(
    "replacement",
    "The text to put in its place.",
    question="What should I [replace it with|put in its place]?",
    called=["replace", "what", "instead", "new", "text", "word"],
)
PHRASE = Text("search text", "The text to look for.")
SIZE = Kind("size", show=lambda size: f"{grouped(size)} KB")
TYPE = Choice(
    "file type",
    options={"text": "text file", "spreadsheet": "spreadsheet", "pdf": "PDF", "photo": "photo", "zip": "zip file"},
)

FilePath = Annotated[str, FILE]
FolderPath = Annotated[str, FOLDER]
FileName = Annotated[str, FILE_NAME]
FolderName = Annotated[str, FOLDER_NAME]
Content = Annotated[str, CONTENT]
Replacement = Annotated[str, REPLACEMENT]
Phrase = Annotated[str, PHRASE]
Size = Annotated[int, SIZE]
Type = Annotated[Literal["text", "spreadsheet", "pdf", "photo", "zip"], TYPE]
Modified = Annotated[date, Day("date")]
Lines = Annotated[int, Kind("number of lines", "How many lines.", draw=lambda c: c.rng.randint(2, 4), say=_say_lines)]
Days = Annotated[
    int,
    Kind(
        "number of days",
        "How many days to look back.",
        draw=lambda c: c.rng.choice((3, 4, 5, 7, 10, 14)),
        say=_say_days,
    ),
]
