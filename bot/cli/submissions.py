"""Who handed in what: the students in a folder or a zip, and each student's files."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple, NoReturn

from bot.check.job.decoding import FIRST_PAGE, is_binary
from bot.cli.folders import File, Folder, Item, NotOutput, named_by_user, refuse_link, refusing_os_errors
from bot.errors import Refusal
from bot.i18n import _

_MOST_BYTES = 24 << 20  # enough for the output of `knightqueen tour 1000 --json`, even in UTF-16
# The limits for one student. More files than this are a whole installation.
_MOST_FILES = 100
_MOST_BYTES_IN_ALL = 100 << 20
_DEEPEST_FOLDER = 50
_DEEPEST_ZIP = 3
_LONGEST_PATH = 1000  # of a zip, because each file in it repeats the path
# How much more than its own size we read from a class's zip. One student alone cannot use it up.
_MOST_GROWTH = 250 << 20

_SOURCES = (
    ".c .cc .cpp .cxx .h .hpp .cs .java .kt .scala .py .pyw .ipynb .js .mjs .ts .go .rs .rb .php .swift .hs .ml .pl "
    ".lua .r .m .jl .lisp .scm .rkt .pas .asm .sql .sh .bat .ps1 .tex .css .xml .iml .toml .yml .yaml .lock .cmake "
    ".gradle .sln .csproj .vcxproj .filters .dev .cbp makefile cmakelists.txt requirements.txt package.json "
    ".jsx .tsx .cjs .kts .dart .vb .fs .f90 .clj .ex .exs .erl .zig package-lock.json tsconfig.json cmakecache.txt "
    ".class .jar .pyc .o .obj .exe .dll .pdb"
)
_OTHER_FORMATS = (
    ".pdf .doc .docx .odt .rtf .pages .wps .xls .xlsx .ods .numbers .ppt .pptx .html .htm .svg .eps .mp4 .mov "
    ".rar .7z .tar .gz .tgz .bz2 .xz"
)
_NOTES = re.compile(
    r"""
      read.?me | report | write.?up | licen[cs]e | 报告 | 報告 | 说明 | 說明
    | (?<![a-z]) notes? (?![a-z])  # but not notepad
    | \.(?:md|rst) $
    """,
    re.VERBOSE,
)
_CLUTTER = ("__macosx", "__pycache__", "node_modules", "venv", "cmakefiles", "thumbs.db", "desktop.ini")

# "Ann Lee_12345_assignsubmission_file_" is a folder. In a download without folders, the file's own name follows.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<own_name>.*)", re.DOTALL)
# "leeann_LATE_123_45678_out.txt" has the student's number and the file's. Typed text is "leeann_123_text.html".
_CANVAS = re.compile(
    r"""
    (?:LATE_)? (?P<name> anon_[0-9A-Za-z]{5} | [^\s.]+? )
    (?: (?<=anon_.{5}) | (?:_LATE|_late)? _(?P<id>[1-9]\d*) )  # anonymous marking leaves out the student's number
    _ (?: (?P<file_id>[1-9]\d*)_ | (?=(?:text|link)\.html$) )  # typed text and links have no file's number
    (?P<own_name>.+)
    """,
    re.VERBOSE | re.DOTALL,
)
# The path of what a student typed into the page.
_TYPED = re.compile(
    r"""
      _assignsubmission_onlinetext [_/\\]{1,2} [^/\\]{1,50} \.html $  # Moodle
    | _text\.html $                                                 # Canvas
    """,
    re.VERBOSE,
)


class Student(NamedTuple):
    name: str
    path: str
    items: list[Item]  # the file or folder at that path, or else what Moodle or Canvas put under the name
    is_named: bool = False  # on the command line


class Output(NamedTuple):
    """A file that may hold an answer."""

    name: str  # among the student's files, or empty if it is the whole submission
    path: str
    read: Callable[[], bytes]


class BadClass(Refusal):
    """We cannot tell who is in the class."""


def students(paths: list[str], encoding: str, opened: ExitStack) -> list[Student]:
    """Each folder or zip is a class. Its files can be read until `opened` is closed."""
    found: list[Student] = []
    for path in paths:
        item = named_by_user(path, encoding)
        inside: list[Student] = []
        try:
            if isinstance(item, Folder):
                inside = _students_in(item, is_zip=False)
            elif _is_zip(item):
                inside = _students_in_zip(path, item, encoding, opened)
        except Refusal as refusal:
            # The class then stands as one student, whose row gives the refusal.
            item = Folder(item.name, item.path, partial(_raise, BadClass(str(refusal))))
        if len(paths) > 1:
            inside = [student._replace(name=str(Path(item.path, student.name))) for student in inside]
        found += inside or [Student(item.name, item.path, [item], is_named=True)]
    return found


def outputs(student: Student, encoding: str) -> list[Output]:
    """The student's files apart from source code, including those in folders and zips."""
    walk = _Walk(encoding)
    walk.visit_student(student)
    if not walk.found:
        raise Refusal(_("No output was handed in. Source code and hidden files do not count."))
    return walk.found


def _students_in_zip(path: str, file: File, encoding: str, opened: ExitStack) -> list[Student]:
    from bot.cli.archives import open_zip  # imported late, to keep the check of one file quick

    with refusing_os_errors():
        allowance = Path(path).stat().st_size + _MOST_GROWTH
        content = opened.enter_context(io.FileIO(path))
    folder, _entries = open_zip(file, content, encoding)
    found = _students_in(folder, is_zip=True)
    # A dry run, so that the refusal comes before any of the work.
    for student in found:
        walk = _Walk(encoding)
        with suppress(Refusal):  # that student's row will give it
            walk.visit_student(student)
        allowance -= walk.size
        if allowance < 0:
            cause = _("The zip grows by over {most} MB when it is expanded. Unpack it first, if you trust it.")
            raise Refusal(cause.format(most=_MOST_GROWTH >> 20))
    return found


def _students_in(folder: Folder, *, is_zip: bool) -> list[Student]:
    items = _visible(folder.items())
    # Zipping a folder, or unpacking a download, often puts one more folder around the class.
    if len(items) == 1 and isinstance(items[0], Folder) and not _owners(items):
        with suppress(Refusal):
            inside = _visible(items[0].items())
            if is_zip or _owners(inside):
                items = inside

    owners = _owners(items)
    found: list[Student] = []
    downloads: dict[tuple[str, str | None], list[Item]] = defaultdict(list)
    for item in items:
        if item.name in owners:
            owner = owners[item.name]
            downloads[owner["name"], owner["id"]].append(item._replace(name=owner["own_name"]))
        else:
            found.append(Student(item.name, item.path, [item]))
    namesakes = Counter(student.name for student in found)
    namesakes.update(name for name, _number in downloads)
    for (name, number), handed_in in downloads.items():
        full_name = f"{name} ({number})" if number and namesakes[name] > 1 else name
        found.append(Student(full_name, f"{folder.path}/{full_name}", handed_in))
    return sorted(found, key=lambda student: student.name)


def _owners(items: list[Item]) -> dict[str, re.Match[str]]:
    """The parts of each name that Moodle or Canvas made."""
    moodle = _matches(_MOODLE, items)
    canvas = _matches(_CANVAS, items)
    # Canvas gives each file a number of its own, so tour_8_8_ann.txt and tour_8_8_bob.txt are two students.
    names = {match["name"] for match in canvas.values()}
    numbers = {match.group("id", "file_id") for match in canvas.values()}
    if len(names) == 1 and len(numbers) < len(canvas):
        return moodle
    return canvas | moodle


def _matches(pattern: re.Pattern[str], items: list[Item]) -> dict[str, re.Match[str]]:
    matches = (pattern.fullmatch(item.name) for item in items)
    return {match.string: match for match in matches if match}


class _Walk:
    """Finds one student's files, and stops as soon as they pass a limit."""

    def __init__(self, encoding: str) -> None:
        self.found: list[Output] = []
        self.size = 0  # of the zips that were opened and the files that will be read
        self._files = 0
        self._entries = 0  # in those zips
        self._encoding = encoding

    def visit_student(self, student: Student) -> None:
        first = student.items[0]
        if first.path != student.path:  # Moodle or Canvas named them
            self._visit_all(student.items, "", depth=0, zips=0)
        elif isinstance(first, Folder) or _is_zip(first):
            self._visit(first, "", depth=0, zips=0)
        elif _has_type(first.name, _SOURCES):
            raise Refusal(_("That is a program's source, not what it printed."))
        else:
            self._add(first, "", is_named=student.is_named)

    def _visit_all(self, items: list[Item], parent: str, depth: int, zips: int) -> None:
        if depth > _DEEPEST_FOLDER:
            raise Refusal(_("The folders are over {most} levels deep.").format(most=_DEEPEST_FOLDER))
        for item in _visible(items):
            self._visit(item, f"{parent}/{item.name}".lstrip("/"), depth, zips)

    def _visit(self, item: Item, name: str, depth: int, zips: int) -> None:
        if isinstance(item, Folder):
            self._visit_all(item.items(), name, depth + 1, zips)
        elif _is_zip(item):
            self._visit_all(self._open(item, name, zips).items(), name, depth + 1, zips + 1)
        elif not _has_type(item.name, _SOURCES):
            self._add(item, name, is_named=False)

    def _open(self, file: File, name: str, zips: int) -> Folder:
        from bot.cli.archives import open_zip

        if zips >= _DEEPEST_ZIP:
            raise Refusal(_("The zips lie inside each other over {most} deep.").format(most=_DEEPEST_ZIP))
        if len(file.path) > _LONGEST_PATH:
            raise Refusal(_("A zip's path is over {most:,} characters long.").format(most=_LONGEST_PATH))
        self._count(file.size)
        try:
            content = io.BytesIO(file.read(file.size or _MOST_BYTES))
            folder, self._entries = open_zip(file, content, self._encoding, self._entries)
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal}" if name else str(refusal)) from None
        return folder

    def _add(self, file: File, name: str, *, is_named: bool) -> None:
        read: Callable[[], bytes]
        if file.name == "link.html":  # what Canvas makes of a web address
            read = refuse_link
        elif _has_type(file.name, _OTHER_FORMATS) and not _TYPED.search(file.path):
            cause = _("I do not read {suffix} files. Save what the program printed as a plain text file.")
            read = partial(_raise, NotOutput(cause.format(suffix=PurePosixPath(file.name).suffix.lower())))
        elif _NOTES.search(file.name.lower()) and not is_named:
            read = partial(_raise, NotOutput(_("By its name that file holds notes, not what the program printed.")))
        else:
            self._count(file.size if file.size <= _MOST_BYTES else FIRST_PAGE)
            read = partial(_read, file, self._encoding)
        self.found.append(Output(name, file.path, read))

    def _count(self, size: int) -> None:
        self._files += 1
        if self._files > _MOST_FILES:
            raise Refusal(_("The folder has over {most} files that could be output.").format(most=_MOST_FILES))
        if self.size + size > _MOST_BYTES_IN_ALL:
            raise Refusal(_("The files come to over {most} MB when expanded.").format(most=_MOST_BYTES_IN_ALL >> 20))
        self.size += size


def _read(file: File, encoding: str) -> bytes:
    # Of a file that is too large, the first page tells whether it is text. A pipe's size is known only afterwards.
    data = file.read(FIRST_PAGE if file.size > _MOST_BYTES else _MOST_BYTES + 1)
    if max(file.size, len(data)) > _MOST_BYTES:
        cause = _("The file is over {most} MB.").format(most=_MOST_BYTES >> 20)
        raise NotOutput(cause) if is_binary(data, encoding) else Refusal(cause)
    if _TYPED.search(file.path):
        from bot.cli.online_text import text_of_page

        return text_of_page(data)
    return data


def _visible(items: list[Item]) -> list[Item]:
    return sorted((item for item in items if _is_visible(item.name)), key=lambda item: item.name)


def _is_visible(name: str) -> bool:
    if name.startswith(". ") and _MOODLE.fullmatch(name):  # people who have only one name give a dot as the other
        return True
    return not name.startswith((".", "~$")) and name.lower() not in _CLUTTER


def _is_zip(file: File) -> bool:
    return file.name.lower().endswith(".zip")


def _has_type(name: str, types: str) -> bool:
    """`types` lists suffixes and whole names, with spaces between them."""
    path = PurePosixPath(name.lower())
    unnumbered = re.sub(r"-\d{1,3}$", "", path.stem) + path.suffix  # Canvas calls a second Makefile "Makefile-1"
    listed = types.split()
    return path.suffix in listed or unnumbered in listed


def _raise(refusal: Refusal) -> NoReturn:
    raise refusal
