"""The lexicon: the YAML files of this directory, then the user's own."""

import hashlib
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import Any

import msgspec

from acqad.arabic.units import find_unit
from acqad.kg.model import ClassSpec, CuratedFact, PropertySpec, Schema
from acqad.queries import template, yaml_text
from acqad.queries.lexicon.cues import parse_cue
from acqad.queries.lexicon.entries import Class, Property
from acqad.runtime.errors import AcqadError
from acqad.runtime.files import check_version, hash_file, read_authored_text

VERSION = 1
YAML_SUFFIXES = (".yaml", ".yml")
RECORD = "record"
"""The property that the `records` lists give values to."""
AREA, BORN, COUNTRY, OCCUPATION, RELEASED, STARTED = "P2046", "P569", "P17", "P106", "P577", "P580"
FOUNDED = "P571"
POPULATION = "P1082"
CITIZENSHIP = "P27"
SETTLEMENT_CLASSES = frozenset(("city", "village"))

AUXILIARY_FILE = Path(__file__).with_name("auxiliary.yaml")

_ADDED_BUILD_KEYS: set[tuple[str, object]] = {
    ("cumulative", False),
    ("held_until", None),
    ("cancelled", ()),
    ("never_of", ()),
}
"""Build keys that are newer than graph format 1, at their defaults: leaving them out keeps stored hashes valid."""
_UNHASHED_KEYS = ("lasting", "to", "answer_type")
"""Keys that only the generator read in graph format 1, so that no stored hash includes them."""
_ID = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_SUBJECT_SLOTS, _PAIR_SLOTS = {"x", "y"}, {"a", "b", "both", "dual", "plural", "year"}
_SLOTS = {
    **dict.fromkeys(("phrases", "inverse"), _SUBJECT_SLOTS),
    **dict.fromkeys(("ask", "members", "year_phrases", "year_clues"), _SUBJECT_SLOTS),
    **dict.fromkeys(("choice", "yes_no", "same", "difference", "shared"), _PAIR_SLOTS),
    "among": _PAIR_SLOTS | {"c"},
    "comparatives": set[str](),
    **dict.fromkeys(("clues", "modifier", "value_clues", "subject_noun", "value_noun"), _SUBJECT_SLOTS),
}
_REQUIRED_SLOTS = {
    **{key: {"y"} for key in ("clues", "year_clues", "modifier")},
    **{key: set[str]() for key in ("subject_noun", "value_noun")},
}
"""Where these differ from all the slots but {y}."""
_MISCASED_ID = re.compile(r"[pq][0-9]+")
_ITEM_ID = re.compile(r"Q[1-9][0-9]*")


class _LexiconFile(msgspec.Struct, forbid_unknown_fields=True):
    version: int = VERSION
    classes: dict[str, dict[str, Any]] = {}
    properties: dict[str, dict[str, Any]] = {}
    records: dict[str, str] = {}


class Lexicon:
    def __init__(self, directory: Path | None = None) -> None:
        """Read the shipped lexicon, then the one in `directory`, whose keys replace those of a same-named entry."""
        self.directory, self.files = directory, find_lexicon_files(directory)
        self.classes: dict[str, Class] = {}
        self.properties: dict[str, Property] = {}
        self.records: dict[str, str] = {}
        self._locations: dict[tuple[str, ...], str] = {}
        self.own_build_keys: dict[str, str] = {}
        """For each entry whose build keys the user's files change, a hash of the changes."""
        self._promoted: set[str] = set()
        """The auxiliary entries that the user's files complete."""
        shipped = find_lexicon_files()
        for path in shipped:
            if path != AUXILIARY_FILE:
                self._read_file(path)
        if user_files := self.files[len(shipped) :]:
            before = self._collect_build_keys()
            for path in user_files:
                self._read_file(path)
            before |= {f"property {name}": _get_keys(self.auxiliary[name], PropertySpec) for name in self._promoted}
            for name, after in self._collect_build_keys().items():
                if changes := sorted(map(repr, after - before.get(name, _ADDED_BUILD_KEYS))):
                    self.own_build_keys[name] = hashlib.sha256(" ".join(changes).encode()).hexdigest()[:16]
        # An entry for named classes goes before the one for any class, whichever file each is in.
        self.properties = dict(sorted(self.properties.items(), key=lambda item: not item[1].of))
        # The tests check the shipped files, which saves every command the time.
        for keys, message in self._find_errors() if directory else ():
            raise AcqadError(f"{self._locations.get(keys) or self._locations[keys[:2]]}: {keys[1]}: {message}")

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of its files' content."""
        return hashlib.sha256(" ".join(map(hash_file, self.files)).encode()).hexdigest()

    @cached_property
    def auxiliary(self) -> dict[str, Property]:
        """The entries that only a build reads, those for named classes first."""
        data, _ = yaml_text.parse_yaml(read_authored_text(AUXILIARY_FILE), AUXILIARY_FILE)
        entries = msgspec.convert(data["properties"], dict[str, Property])
        return dict(sorted(entries.items(), key=lambda item: not item[1].of))

    @cached_property
    def by_id(self) -> dict[str, list[Property]]:
        grouped: dict[str, list[Property]] = {}
        for entry in self.properties.values():
            grouped.setdefault(entry.id, []).append(entry)
        return grouped

    def get_property(self, classes: tuple[str, ...], property_id: str) -> Property | None:
        """The entry that words the property `id` for an entity of these classes."""
        return next((entry for entry in self.by_id.get(property_id, ()) if entry.fits(classes)), None)

    def build_schema(self) -> Schema:
        # Entries that share an id must have one kind, and the user's entry takes precedence.
        auxiliary = [
            entry
            for name, entry in self.auxiliary.items()
            if name not in self._promoted and all(other.kind == entry.kind for other in self.by_id.get(entry.id, ()))
        ]
        entries = (*self.properties.values(), *auxiliary)
        return Schema(
            {name: msgspec.convert(entry, ClassSpec, from_attributes=True) for name, entry in self.classes.items()},
            tuple(msgspec.convert(entry, PropertySpec, from_attributes=True) for entry in entries),
            tuple(CuratedFact(title, RECORD, phrase) for phrase, title in self.records.items()),
            len(auxiliary),
        )

    def _collect_build_keys(self) -> dict[str, set[tuple[str, object]]]:
        """The keys that `schema` hands to the builder, by entry."""
        keys = {f"class {name}": _get_keys(entry, ClassSpec) for name, entry in self.classes.items()}
        keys |= {f"property {name}": _get_keys(entry, PropertySpec) for name, entry in self.properties.items()}
        return keys | {"records": set(self.records.items())}

    def _read_file(self, path: Path) -> None:
        data, line_numbers = yaml_text.parse_yaml(read_authored_text(path), path)
        self._locations |= {keys: f"{path}:{line}" for keys, line in line_numbers.items()}
        file = yaml_text.convert_yaml(data, _LexiconFile, path, line_numbers)
        check_version(path, "lexicon", file.version, VERSION)
        for name, fields in file.classes.items():
            fields = _merge_fields(self.classes.get(name), fields)
            self.classes[name] = yaml_text.convert_yaml(fields, Class, path, line_numbers, ("classes", name))
        for name, fields in file.properties.items():
            entry = self.properties.get(name)
            if not entry and "kind" not in fields and (entry := self.auxiliary.get(name)):
                self._promoted.add(name)
            fields = {"id": name} | _merge_fields(entry, fields)
            self.properties[name] = yaml_text.convert_yaml(fields, Property, path, line_numbers, ("properties", name))
        self.records |= file.records

    def _find_errors(self) -> Iterator[tuple[tuple[str, ...], str]]:
        for name, entry in self.classes.items():
            if not _ID.fullmatch(name):
                yield ("classes", name), "name it with Latin letters, digits and _, as queries will use the name"
            for key in ("items", "unless"):
                for item in filterfalse(_ITEM_ID.fullmatch, getattr(entry, key)):
                    yield ("classes", name, key), f"{item} is not a Wikidata item id; write one such as Q33506"
            if entry.parent and (entry.parent not in self.classes or self.classes[entry.parent].parent):
                yield ("classes", name, "parent"), f"{entry.parent} is not a class without a parent of its own"
            for text in entry.descriptors.values():
                try:
                    template.check_template(text, {"x"})
                except ValueError as error:
                    yield ("classes", name, "descriptors"), str(error)
            if entry.qualifier and entry.qualifier not in self.by_id:
                yield ("classes", name, "qualifier"), f"no property has the id {entry.qualifier}"
        for name, property_entry in self.properties.items():
            for key, message in self._find_property_errors(property_entry):
                yield ("properties", name, key), message
            for fusion in property_entry.fused.values():
                fused_entry = msgspec.structs.replace(property_entry, phrases=fusion.phrases, ask=fusion.ask)
                for _, message in self._find_property_errors(fused_entry):
                    yield ("properties", name, "fused"), message

    def _find_property_errors(self, entry: Property) -> Iterator[tuple[str, str]]:
        if not _ID.fullmatch(entry.id):
            yield "id", "give it an id of Latin letters, digits and _, such as P36"
        if _MISCASED_ID.fullmatch(entry.id):
            yield "id", f"{entry.id} would match nothing in Wikidata; write {entry.id.upper()}"
        references = {"fused": entry.fused, "peers": [entry.peers], "identified_by": [entry.identified_by]}
        for key, property_ids in references.items():
            for unknown in sorted(set(filter(None, property_ids)) - self.by_id.keys()):
                yield key, f"no property has the id {unknown}"
        marks = {key: set(getattr(entry, key).values()) - {"m", "f"} for key in ("phrases", "inverse", "shared")}
        for key, names in (
            {key: set(getattr(entry, key)) for key in ("of", "never_of", "not_of", "to")} | marks
        ).items():
            for unknown in sorted(names - self.classes.keys()):
                yield key, f"unknown class {unknown}; add it under `classes`, or use one of {', '.join(self.classes)}"
        for key, slots in _SLOTS.items():
            texts = getattr(entry, key) or ()
            for text in [texts] if isinstance(texts, str) else texts:
                try:
                    template.check_template(text, slots)
                except ValueError as error:
                    yield key, str(error)
                required_slots = _REQUIRED_SLOTS.get(key, slots & {"x", "a", "b", "c"})
                if missing := required_slots - template.parse_template(text).slots:
                    yield key, f"«{text}» needs the slot {{{min(missing)}}}"
        for text in entry.cues:
            try:
                parse_cue(text)
            except ValueError as error:
                yield "cues", str(error)
        if entry.unit and not ((unit := find_unit(entry.unit)) and unit.kind == entry.kind):
            yield "unit", f"{entry.unit} is not a unit of {entry.kind}; write one in Arabic, such as كم or كغ, or none"
        ordered = {"comparatives": entry.comparatives, "degree": [entry.degree] if entry.degree else []}
        for key, texts in (ordered | {"choice": entry.choice, "yes_no": entry.yes_no, "among": entry.among}).items():
            for text in texts:
                if not template.has_opposites(text):
                    yield key, f"«{text}» needs a predicate and its opposite, such as {{أكبر|أصغر}}"


def _get_keys(entry: msgspec.Struct, spec: type[msgspec.Struct]) -> set[tuple[str, object]]:
    return {(key, getattr(entry, key)) for key in spec.__struct_fields__ if key not in _UNHASHED_KEYS}


def _merge_fields(entry: msgspec.Struct | None, fields: dict[str, Any]) -> dict[str, Any]:
    return msgspec.structs.asdict(entry) | fields if entry else fields


def find_lexicon_files(directory: Path | None = None) -> list[Path]:
    """Return the shipped files, then the user's: those in `directory` and in its subdirectory `lexicon`."""
    user_files = list_authored_files(directory, *YAML_SUFFIXES)
    if directory:
        user_files += (
            list_authored_files(directory / "lexicon", *YAML_SUFFIXES) if (directory / "lexicon").is_dir() else []
        )
        for path in list_authored_files(directory, ".txt"):
            if Path(path.stem).suffix.lower() in (".rq", *YAML_SUFFIXES):
                raise AcqadError(f"{path}: would not be read under this name; rename it {path.stem}")
        if not user_files and not list_authored_files(directory, ".rq"):
            raise AcqadError(f"{directory}: holds no .rq or .yaml file")
    return [*list_authored_files(Path(__file__).parent, *YAML_SUFFIXES), *user_files]


def list_authored_files(directory: Path | None, *suffixes: str) -> list[Path]:
    """The files of one kind in a user's `--queries` directory."""
    if directory is None:
        return []
    if not directory.is_dir():
        raise AcqadError(f"{directory}: {'a file; name its directory' if directory.exists() else 'no such directory'}")
    return sorted(p for p in directory.iterdir() if p.suffix.lower() in suffixes and not p.name.startswith("."))
