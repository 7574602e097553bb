"""A home folder, as flat lists of files and folders that are keyed by canonical path."""

from datetime import timedelta
from typing import Annotated, Any

from turnsmith.api_codebase.corpus import brands
from turnsmith.api_codebase.filesystem import corpus
from turnsmith.api_codebase.filesystem import kinds as k
from turnsmith.kit import Record, Scene, Session, State

HOME = "~"
DOWNLOADS = "~/downloads"
_TYPES: dict[str, k.Type] = {".csv": "spreadsheet", ".pdf": "pdf", ".jpg": "photo", ".zip": "zip"}


class Folder(Record):
    folder: k.FolderPath

    @property
    def name(self) -> str:
        return "home" if self.folder == HOME else self.folder.rpartition("/")[2]

    @property
    def parent(self) -> str:
        return self.folder.rpartition("/")[0]


class File(Record):
    path: k.FilePath
    modified: k.Modified
    content: k.Content = ""
    binary_kb: int = 0
    """The size of a file that is not text, which has no content here."""
    read_only: bool = False

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def folder_name(self) -> str:
        return "home" if self.folder == HOME else self.folder.rpartition("/")[2]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0] or self.name

    @property
    def extension(self) -> str:
        return self.name.removeprefix(self.stem)

    @property
    def type(self) -> k.Type:
        return _TYPES.get(self.extension.lower(), "text")

    @property
    def title(self) -> str | None:
        """What its owner would call it, if the name reads as words: "Halvex invoice"."""
        words = self.stem.replace("-", " ")
        if self.stem in corpus.OUTLINE or self.stem in corpus.PHOTOS:
            return words
        return words.capitalize() if words.partition(" ")[2] in corpus.PAPERS.values() else None

    @property
    def hidden(self) -> bool:
        return self.name.startswith(".")

    @property
    def lines(self) -> list[str]:
        return self.content.splitlines()

    @property
    def size_kb(self) -> int:
        return self.binary_kb or -(-len(self.content) // 1024)


class Disk(State):
    working_directory: Annotated[k.FolderPath, Session]
    folders: list[Folder]
    files: list[File]


def line_for(c: Scene, outline: corpus.Outline, item: str) -> str:
    """One line of a text file."""
    return c.text(outline.line, item=item, n=c.rng.randint(8, 60))


def recipe(c: Scene) -> Disk:
    """Two files have a namesake in the archive, and the downloads have yet to be put away."""
    rng = c.rng
    # No two files share a day, and an archived file is older than its namesake.
    ages = [*rng.sample(range(1, 7), 3), *rng.sample(range(8, 120), 9)]
    rng.shuffle(ages)
    days = (c.today - timedelta(age) for age in ages)
    areas = rng.sample(list(corpus.OUTLINES), 2)
    texts = []
    for area in areas:
        for stem in rng.sample(list(corpus.OUTLINES[area]), 2):
            outline = corpus.OUTLINE[stem]
            content = "\n".join(line_for(c, outline, item) for item in rng.sample(outline.items, rng.randint(5, 7)))
            texts.append(
                File(path=f"~/documents/{area}/{stem}{outline.extension}", modified=next(days), content=content)
            )

    papers, paper = rng.choice(list(corpus.PAPERS.items()))
    pdfs = [f"{brand.lower()}-{paper}.pdf" for brand in brands(rng, 4)]
    photos = [f"{subject}.jpg" for subject in rng.sample(corpus.PHOTOS, 3)]
    paths = [f"~/documents/{papers}/{name}" for name in pdfs[1:]] + [f"~/photos/{name}" for name in photos[1:]]
    paths += [f"{DOWNLOADS}/{pdfs[0]}", f"{DOWNLOADS}/{photos[0]}"]
    binaries = [File(path=path, modified=next(days), binary_kb=_size(c, path)) for path in paths]

    text, pdf = rng.choice(texts), binaries[0]
    outline = corpus.OUTLINE[text.stem]
    dropped = line_for(c, outline, rng.choice([item for item in outline.items if item not in text.content]))
    earlier = "\n".join([*text.lines[: -rng.randint(1, 2)], dropped])
    others = [
        File(path=f"~/archive/{text.name}", modified=c.day(-200, -125), content=earlier),
        File(path=f"~/archive/{pdf.name}", modified=c.day(-300, -201), binary_kb=_size(c, pdf.name)),
        File(path=f"{texts[0].folder}/{rng.choice(corpus.HIDDEN)}", modified=next(days), content="version=2"),
    ]
    rng.choice(texts).read_only = True
    files = sorted([*texts, *binaries, *others], key=lambda file: file.path)
    used = sorted({file.folder for file in files})
    empty = [
        f"~/{rng.choice(corpus.CATCH_ALLS[1:])}",
        f"{rng.choice((HOME, '~/documents'))}/{rng.choice(corpus.LEFTOVERS)}",
    ]
    folders = [Folder(folder=path) for path in (HOME, "~/documents", *used, *empty)]
    return Disk(today=c.today, working_directory=rng.choice(used), folders=folders, files=files)


def grow(c: Scene, state: Disk, count: int) -> dict[str, Any]:
    """Years of downloads, no two from the same day."""
    taken = {file.modified for file in state.files}
    # A recent date is said without its year, so earlier years leave out those months.
    span = 400 + 2 * (len(taken) + count)
    ages = [age for age in range(8, span) if age < 360 or 155 < age % 365.25 < 360]
    free = [day for age in ages if (day := c.today - timedelta(age)) not in taken]
    stems = list(corpus.OUTLINE)
    for serial, day in enumerate(c.rng.sample(free, count), 1000 + len(state.files)):
        if c.rng.random() < 0.3:
            outline = corpus.OUTLINE[stem := c.rng.choice(stems)]
            content = "\n".join(line_for(c, outline, item) for item in c.rng.sample(outline.items, 5))
            state.files.append(
                File(path=f"{DOWNLOADS}/{stem}-{serial}{outline.extension}", modified=day, content=content)
            )
        else:
            path = f"{DOWNLOADS}/{c.text(corpus.DOWNLOAD, n=serial)}"
            state.files.append(File(path=path, modified=day, binary_kb=_size(c, path)))
    return {"folder": DOWNLOADS}


def _size(c: Scene, name: str) -> int:
    return c.rng.randint(900, 6800) if name.endswith(".jpg") else c.rng.randint(40, 890)
