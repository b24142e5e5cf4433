"""A rule set's options, numbers and tables, and how house rules change them."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

import msgspec

from woundbook.engine.commands import MAX_NUMBER, spelled
from woundbook.errors import Invalid, either, unknown

Pages = dict[str, Any]
Count = Annotated[int, msgspec.Meta(ge=0)]
Positive = Annotated[int, msgspec.Meta(ge=1)]


class Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A table of a book, or one row of it."""


class Book:
    """A game annotates a subclass with the type of each key in its TOML file.

    Rules read it as `c.book`. Types are anything that msgspec converts to.
    """

    def check(self) -> None:
        """Raise `Invalid` if the tables do not fit together."""


class Option(msgspec.Struct, frozen=True):
    name: str
    default: bool | int | str
    choices: tuple[bool | int | str, ...]
    help: str


def read_toml(text: str, source: str) -> Pages:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Invalid(f"{source} is not valid TOML: {error}") from None


def options_of(kind: type[Book], text: str) -> Iterator[Option]:
    """The single values at the top of a book's file, each explained by the comment above it."""
    hints = get_type_hints(kind)
    for name, default in tomllib.loads(text).items():
        if isinstance(default, bool | int | str):
            comment = re.search(rf"((?:^#.*\n)*)^{name} =", text, re.MULTILINE)
            help = " ".join(comment[1].replace("#", "").split()) if comment else ""
            choices = get_args(hints[name]) if get_origin(hints[name]) is Literal else ()
            yield Option(name, default, (False, True) if hints[name] is bool else choices, help)


def dotted(options: Mapping[str, str]) -> Iterator[Pages]:
    """Each `fire.mild=3` of a `rules` line, as a house rule's file would have it."""
    for path, value in options.items():
        change: Any = spelled(value)
        for key in reversed(path.split(".")):
            change = {key: change}
        yield change


def compile_book(kind: type[Book], pages: Pages, changes: Iterable[tuple[str, Pages]]) -> Book:
    """Apply each change in turn. A mistake names its source, its key and the nearest valid one."""
    hints = get_type_hints(kind, include_extras=True)
    book = kind()
    pages = deepcopy(pages)
    for key, value in pages.items():
        setattr(book, key, msgspec.convert(value, hints[key], strict=False))
    sources = []
    for source, change in changes:
        try:
            for key in _merge(pages, change, ""):
                setattr(book, key, _convert(key, pages[key], hints[key]))
        except Invalid as error:
            raise Invalid(f"{source}: {error}") from None
        sources.append(source)
    try:
        book.check()
    except Invalid as error:
        raise Invalid(f"{', '.join(dict.fromkeys(sources))}: {error}") from None
    return book


def _merge(pages: Pages, change: Pages, path: str) -> list[str]:
    keys = []
    for typed, value in change.items():
        key = spelled(typed)
        rows = [row for row in pages.values() if isinstance(row, dict)]
        # A named row may be added to a table. Anything else that is new is a slip of the pen.
        new_row = path and rows and isinstance(value, dict) and "name" in value
        if key not in pages and not new_row and not _optional_column(pages, key):
            raise unknown("key", path + typed, [path + known for known in pages])
        _check_size(path + key, value)
        if isinstance(pages.get(key), dict) and isinstance(value, dict) and not _whole(path):
            _merge(pages[key], value, f"{path}{key}.")
        else:
            pages[key] = value
        keys.append(key)
    return keys


def _optional_column(pages: Pages, key: str) -> bool:
    """A named row leaves out the columns that it has no use for. Its type knows them all."""
    return "name" in pages


def _whole(path: str) -> bool:
    """A table inside a row, such as a treatment's skills, is replaced rather than added to."""
    return path.count(".") >= 2


def _check_size(path: str, value: Any) -> None:
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check_size(f"{path}.{key}", item)
    elif re.fullmatch(r"[+-]?[0-9.e+]+", str(value)) and len(str(value)) > 4:
        try:
            too_big = abs(float(value)) > MAX_NUMBER
        except ValueError:
            return
        if too_big:
            raise Invalid(f"{path} is too big: the limit is {MAX_NUMBER:,}")


def _convert(key: str, value: Any, hint: Any) -> Any:
    try:
        return msgspec.convert(value, hint, strict=False)
    except msgspec.ValidationError as error:
        if get_origin(hint) is Literal:
            allowed = either(map(str, get_args(hint)))
            raise Invalid(f"{key} cannot be {str(value)[:40]!r}: use {allowed}") from None
        raise Invalid(f"{key}: {str(error).replace('$', key)}") from None
