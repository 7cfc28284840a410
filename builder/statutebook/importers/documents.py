"""Which files an import can read, and which of them are code or only front pages."""

from functools import cache
from pathlib import Path

from statutebook.documents.formats import FORMATS, TEMPLATES, UNREADABLE, format_name, suffix_of
from statutebook.importers.data_files import DATA, JSON_OR_YAML
from statutebook.rulebooks.file_names import YEAR, as_one_file, has_own_folder
from statutebook.rulebooks.habits import grouped, most
from statutebook.rulebooks.vocabulary import is_front_page, names_rules

READABLE = {"", ".txt"} | JSON_OR_YAML | FORMATS
_NO_CODE = {*READABLE, *DATA, *UNREADABLE, ".xml"}
_OUTPUTS = {".html", ".htm", ".txt", ".docx", ".odt"}


def code_language(path: str) -> str | None:
    """The language of a file that is a program, or None if it is not one."""
    suffix = suffix_of(path)
    if not suffix:
        return _language(Path(path).name) if Path(path).name.lower().endswith("file") else None
    is_text = suffix in _NO_CODE or suffix[1:].isdecimal()
    return None if is_text or is_template(path) else _language(f"code{suffix}")


def is_called_rules(path: str) -> bool:
    """By its own name or by its folder's."""
    file = as_one_file(path)
    return names_rules(file.parent.name) or names_rules(file.name)


def is_template(path: str) -> bool:
    """It may be a page with code in it. But a numbered one in a folder of rules is a rule that is code."""
    file = Path(path)
    return suffix_of(path) in TEMPLATES and not (file.stem.isdecimal() and names_rules(file.parent.name))


@cache
def _language(name: str) -> str | None:
    from pygments.lexers import find_lexer_class_for_filename

    lexer = find_lexer_class_for_filename(name)
    return next(iter(lexer.aliases), "") if lexer else None


def format_of(path: str, suffix: str) -> str:
    """`suffix` is the ending by which the file is read."""
    if suffix in DATA:
        return DATA[suffix]
    return format_name(suffix) if code_language(path) is None else "code"


def without_front_pages(paths: set[str]) -> set[str]:
    """Leaves out a folder's README, its hidden files and the like, unless there is nothing else."""
    fronts = {path for path in paths if is_front_page(path) or Path(path).name.startswith(".")}
    return paths - (fronts - _rules_in_own_folders(fronts, paths)) or paths


def _rules_in_own_folders(fronts: set[str], paths: set[str]) -> set[str]:
    """The READMEs of sibling folders are rules, if most of those folders are numbered and hold nothing else."""
    if not any(map(has_own_folder, fronts)):
        return set()
    shared = {folder for path in paths - fronts for folder in Path(path).parents}
    rules: set[str] = set()
    for pages in grouped(fronts, lambda path: (Path(path).parent.parent, Path(path).name)):
        are_alone = most(has_own_folder(path) and Path(path).parent not in shared for path in pages)
        if are_alone and not all(YEAR.search(Path(path).parent.name) for path in pages):
            rules.update(pages)
    return rules


def distance_from_source(path: str) -> tuple[int, int]:
    """Of two that change together, people read a bot's document and not its data, and keep outputs in a folder."""
    suffix = suffix_of(path)
    is_output = suffix in _OUTPUTS or Path(path).stem.casefold() == "readme"
    return 2 if suffix in DATA else is_output, path.count("/")
