"""The subset of Wikidata's entity JSON that is decoded. Other keys are skipped without allocation."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import compress
from typing import Any

import msgspec
from msgspec import Raw, Struct

type EmptyMap = tuple[()]
"""Old serialisations write an empty map as []."""

_ARABIC_TERM = re.compile(rb"[^}]*?(?:[\xd8\xd9]|\\u06)")


class ValueFields(Struct, gc=False, rename={"entity_type": "entity-type", "numeric_id": "numeric-id"}):
    """The keys of every type of value. They are untyped, so that a malformed value does not reject its whole item."""

    entity_type: Any = "item"
    numeric_id: Any = None
    id: Any = None
    time: Any = None
    precision: Any = None
    calendarmodel: Any = ""
    amount: Any = None
    unit: Any = "1"
    upper_bound: Any = msgspec.field(default=None, name="upperBound")
    lower_bound: Any = msgspec.field(default=None, name="lowerBound")
    language: Any = None
    text: Any = None


class DataValue(Struct, gc=False):
    type: str = ""
    value: ValueFields | str | float | bool | list[Any] | None = None


class Snak(Struct, gc=False):
    snaktype: str = "value"
    datavalue: DataValue | None = None


class Statement(Struct, gc=False):
    mainsnak: Snak
    rank: str = "normal"
    qualifiers: dict[str, list[Snak]] | EmptyMap = ()

    def get_qualifier(self, property_id: str) -> Snak | None:
        """The first qualifier of `property_id`, or None if it is absent or a `novalue` snak."""
        snaks = self.qualifiers.get(property_id) if self.qualifiers else None
        return snaks[0] if snaks and snaks[0].snaktype != "novalue" else None


class LanguageText(Struct, gc=False):
    value: str
    language: str = ""


class Labels(Struct, gc=False):
    ar: LanguageText | None = None
    en: LanguageText | None = None
    mul: LanguageText | None = None


class ItemAliases(Struct, gc=False):
    ar: list[LanguageText] = []


class Sitelink(Struct, gc=False):
    title: str
    badges: list[str] = []


class Sitelinks(Struct, gc=False):
    arwiki: Sitelink | None = None


class Redirect(Struct, gc=False, rename={"source": "from"}):
    source: str
    to: str


class EntityRecord(Struct, gc=False):
    id: str = ""
    lastrevid: int = 0
    labels: Labels | EmptyMap = ()
    aliases: ItemAliases | EmptyMap = ()
    sitelinks: Sitelinks | EmptyMap = ()
    claims: Raw = Raw(b"{}")
    redirects: Redirect | None = None


decode_record = msgspec.json.Decoder(EntityRecord).decode


@cache
def _make_claims_decoder(properties: frozenset[str]) -> msgspec.json.Decoder[Any]:
    claims_type = msgspec.defstruct(
        "Claims", [(property_id, list[Statement] | None, None) for property_id in sorted(properties)], gc=False
    )
    return msgspec.json.Decoder(claims_type | tuple[()])


def decode_claims(raw: Raw, properties: frozenset[str]) -> dict[str, list[Statement]]:
    """Decode the statements of `properties` only."""
    if not (claims := _make_claims_decoder(properties).decode(raw)):
        return {}
    values = msgspec.structs.astuple(claims)
    return dict(zip(compress(claims.__struct_fields__, values), filter(None, values), strict=True))


def iterate_entity_spans(data: bytes) -> Iterator[tuple[int, int]]:
    """Yield the start and end offset of the entity on each line, excluding the trailing comma."""
    start = 0
    while (start := data.find(b"{", start)) >= 0:
        end = data.find(b"\n", start) % (len(data) + 1)
        yield start, data.rfind(b"}", start, end) + 1 or end
        start = end


def may_be_arabic(data: bytes, start: int, end: int) -> bool:
    """False only for a line in the dumps' own compact form that has no Arabic label or page.

    It looks at the labels and sitelinks alone, which are a small part of most lines.
    """
    labels = data.find(b'"labels":{"', start, start + 256)
    if labels < 0 or (labels_end := data.find(b'}},"', labels, end)) < 0:
        return True
    if data.find(b'"ar"', labels, labels_end) >= 0 or data.find(b'"redirects"', start, labels) >= 0:
        return True
    if (default := data.find(b'"mul":', labels, labels_end)) >= 0 and _ARABIC_TERM.match(data, default):
        return True
    return data.find(b'"arwiki"', max(data.rfind(b'"sitelinks"', start, end), start), end) >= 0
