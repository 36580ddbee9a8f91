"""Reading the files that users keep, as they really save them."""

import codecs
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
import msgspec.inspect

from rulebound.kernel.errors import BadInput, unknown
from rulebound.kernel.misfits import misfits, within

T = TypeVar("T")

# A field that names another row, or a power. `convert` reads "Double Attack" as "double-attack".
Id = Annotated[str, msgspec.Meta(extra={"id": True})]

MAX_TEXT_BYTES = 1_000_000
MAX_NAME_WORDS = 5

# What word processors and web pages put in place of TOML's own quotes and spaces.
TYPOGRAPHY = str.maketrans("“”„\u00a0\u202f\u3000", '"""   ', "\u200b")

# The TOML parser takes minutes over a key of many thousand dotted parts.
DEEP_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){20}""")


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's bytes, refusing one that is over the limit without reading it all."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: cannot be read: {error.strerror or error}.") from None
    if len(data) > limit:
        raise BadInput(f"{path}: is larger than the limit of {limit / 1e6:g} MB.")
    return data


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16 or Windows-1252, without a BOM and with plain line ends."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", "replace")
    elif data[1:4:2] == b"\0\0":
        text = data.decode("utf-16-le", "replace")
    else:
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", "replace")
    return _unfenced(text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))


def _unfenced(text: str) -> str:
    """Without the Markdown fence that it may have been copied with. Line numbers stay the same."""
    body = text.strip()
    if not (body.startswith("```") and body.endswith("\n```")):
        return text
    return "\n" * text.count("\n", 0, text.index("```")) + body[body.index("\n") : -3]


def read_text(path: Path) -> str:
    return decode(read_bytes(path, MAX_TEXT_BYTES))


def parse_toml(text: str, source: str) -> dict[str, Any]:
    if DEEP_KEY.search(text):
        raise BadInput(f"{source}: has a key that is nested too deeply.")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        if (plain := text.translate(TYPOGRAPHY)) != text:
            return parse_toml(plain, source)
        raise BadInput(f"{source}: is not valid TOML: {error}.") from None
    except (RecursionError, ValueError):
        raise BadInput(f"{source}: is nested too deeply, or holds too long a number.") from None


def write_toml(data: Mapping[str, Any]) -> str:
    """With each short list on one line, as people write them."""
    import tomli_w

    def folded(found: re.Match[str]) -> str:
        items = " ".join(line.strip() for line in found[2].splitlines()).removesuffix(",")
        if '"' not in items:  # lists of numbers, within the list
            items = items.replace("[ ", "[").replace(", ]", "]")
        line = f"{found[1]}[{items}]"
        return line if len(line) <= 100 else found[0]

    return re.sub(r"^(\S+ = )\[\n((?: .*[,\[]\n)+)\]$", folded, tomli_w.dumps(data), flags=re.M)


def slug(name: str) -> str:
    """A name as an id: "Sgt. Drake" and "sgt_drake" are both "sgt-drake"."""
    name = unicodedata.normalize("NFKC", name)
    return re.sub(r"[\W_]+", "-", name.casefold().replace("'", "").replace("’", "")).strip("-")


def as_ids(words: list[str], ids: Mapping[str, str]) -> list[str]:
    """With each run of words that spells one of these names replaced by its id."""
    spelt = {slug(name): id for name, id in ids.items()}
    found, rest = [], list(words)
    while rest:
        runs = [(n, slug(" ".join(rest[:n]))) for n in range(min(len(rest), MAX_NAME_WORDS), 1, -1)]
        taken, word = next(((n, spelt[run]) for n, run in runs if run in spelt), (1, rest[0]))
        found.append(word)
        del rest[:taken]
    return found


def find(what: str, name: str, known: Iterable[str]) -> str:
    """The one of `known` that `name` spells, whatever its case and punctuation."""
    names = list(known)
    if name in names:
        return name
    wanted = slug(name)
    for candidate in names:
        if slug(candidate) == wanted:
            return candidate
    raise BadInput(unknown(what, name, names))


def place_of(what: str, name: str, ids: Sequence[str], titles: Sequence[str]) -> int:
    """Of the thing with this id or, failing that, the only one with this printed name."""
    try:
        return ids.index(find(what, name, ids))
    except BadInput:
        named = [place for place, title in enumerate(titles) if slug(title) == slug(name)]
        if len(named) != 1:
            raise
        return named[0]


def refuse_strays(table: object, name: str, keys: Iterable[str], source: str) -> None:
    """In TOML a key belongs to the heading above it, which is easily forgotten."""
    for key in set(map(slug, table if isinstance(table, dict) else ())).intersection(keys):
        raise BadInput(f"{source}: `{key}` has fallen under [{name}]. Move it above that heading.")


def convert(data: object, shape: type[T], source: str) -> T:
    """Typed data from what a user wrote. Keys may be in any case; an unknown one is an error."""
    try:
        respelt = _respell(data, _type_info(shape), "")
        return msgspec.convert(respelt, shape, strict=False)
    except BadInput as error:
        raise BadInput(f"{source}: {error}") from None
    except msgspec.ValidationError as error:
        jargon = f"{str(error).replace('`$.', '`')}."
        raise BadInput(f"{source}: {next(misfits(respelt, _type_info(shape)), jargon)}") from None


_type_info: Callable[[Any], msgspec.inspect.Type] = lru_cache(maxsize=256)(
    msgspec.inspect.type_info
)


def _respell(data: object, shape: msgspec.inspect.Type, place: str) -> object:
    info = msgspec.inspect
    if isinstance(shape, info.Metadata):
        if isinstance(data, str) and shape.extra == {"id": True}:
            return slug(data.replace("+", " plus "))  # "Attack +3" is not "Attack 3"
        return _respell(data, shape.type, place)
    if isinstance(shape, info.UnionType):
        # TOML has no word for nothing, so "none" stands for it wherever it cannot be a name.
        is_none = shape.includes_none and isinstance(data, str) and slug(data) == "none"
        if is_none and next(misfits("none", shape), None):
            return None
        for member in shape.types:
            data = _respell(data, member, place)
    elif isinstance(data, str) and isinstance(shape, info.LiteralType):
        return next((value for value in shape.values if slug(str(value)) == slug(data)), data)
    elif isinstance(data, list) and isinstance(shape, info.CollectionType):
        return [_respell(item, shape.item_type, within(place, i)) for i, item in enumerate(data)]
    elif isinstance(data, dict) and isinstance(shape, info.DictType):
        return {k: _respell(x, shape.value_type, within(place, str(k))) for k, x in data.items()}
    elif isinstance(data, dict) and isinstance(shape, info.StructType):
        fields = {field.encode_name: field.type for field in shape.fields}
        where = f"in `{place}`: " if place else ""
        spelt: dict[str, object] = {}
        for key, item in data.items():
            try:
                name = find("key", key, fields)
            except BadInput as error:
                raise BadInput(f"{where}{error}") from None
            if name in spelt:
                raise BadInput(f"{where}'{name}' is given twice.")
            spelt[name] = _respell(item, fields[name], within(place, name))
        return spelt
    return data
