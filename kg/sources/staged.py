"""The intermediate records that parsing produces and the join consumes."""

from collections import Counter
from functools import lru_cache

import msgspec
from msgspec import Struct, field

from acqad.arabic.grammar import Gender
from acqad.arabic.normalize import fold_text, strip_title_suffix
from acqad.kg.model import FactSource, InfoboxRow, Schema


class ClaimValue(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    value: str
    as_of: str | None = None
    start: str | None = None
    end: str | None = None


class Claims(Struct, array_like=True, omit_defaults=True, gc=False):
    """The resolved statements of one item for one property."""

    values: tuple[ClaimValue, ...] = ()
    """The current values at the best rank."""
    rejection_reasons: tuple[str, ...] = ()
    """The reason for each value of that rank that was rejected."""
    outranked: bool = False
    """A lower rank has other current values."""
    former: bool = False
    """Some statement, ended or outranked, has a value that is not in `values`."""
    terms: tuple[ClaimValue, ...] = ()
    has_no_value: bool = False
    """The best statement is a `novalue` snak."""
    source: FactSource = "wikidata"


class Item(Struct, kw_only=True, array_like=True, gc=False):
    id: str
    revision: int = 0
    title: str | None = None
    is_redirect: bool = False
    """Its sitelink has a badge that says that `title` is a redirect."""
    label: str | None = None
    english: str | None = None
    aliases: tuple[str, ...] = ()
    types: tuple[str, ...] = ()
    """Its current values of P31."""
    has_type: bool = False
    """It has a P31 statement, current or ended, or a P279 statement."""
    is_subclass: bool = False
    classes: tuple[str, ...] = ()
    gender: Gender | None = None
    ended: bool = False
    dead: bool = False
    claims: dict[str, Claims] = {}


class Article(Struct, kw_only=True, array_like=True, omit_defaults=True, gc=False):
    """The fields of a page that the merge reads."""

    lead_spans: tuple[int, ...] = ()
    """Where the sentences of the lead lie in the first paragraph, so that their text is staged and stored once."""
    revision: int | None = None
    template: str | None = None
    rows: tuple[InfoboxRow, ...] = ()
    lead: tuple[str, ...] = ()
    """The lead of a page whose paragraphs are not staged."""
    is_table_row: bool = False
    """It is a row of a list article, so the wiki has no page of this title."""


class TextRecord(Struct):
    """An article of a JSONL or Parquet file. FineWiki has the fields after `url` too."""

    title: str
    text: str | None
    url: object = None
    wikitext: object = None
    wikidata_id: object = None
    version: object = None
    """The revision id."""


class BuildStatistics(Struct):
    """Record counts, rejection counts by reason, and occurrence counts of unknown fields."""

    counts: dict[str, int] = field(default_factory=Counter)
    dropped: dict[str, int] = field(default_factory=Counter)
    unknown: dict[str, int] = field(default_factory=Counter)
    origins: list[str] = []
    """The distinct origins that single records declare."""

    def add(self, other: BuildStatistics) -> None:
        for totals, counts in (
            (self.counts, other.counts),
            (self.dropped, other.dropped),
            (self.unknown, other.unknown),
        ):
            for name, count in counts.items():
                totals[name] = totals.get(name, 0) + count
        self.origins = sorted({*self.origins, *other.origins})


class SourceBatch(BuildStatistics):
    """The result of one shard. Each list holds rows for the table of that name in `linking.join`."""

    items: list[tuple[str, int, str | None, bool, str | None, str | None, bool, bool, bytes]] = []
    pages: list[tuple[str, int, str | None, str | None, str | None, bool, bool, bool, int | None, bytes]] = []
    """The field before the last is the page's index in `articles`."""
    articles: list[tuple[str, int, bytes]] = []
    """Rows for `store.article_writer`."""
    redirects: list[tuple[str, str | None]] = []
    disambiguations: list[tuple[str, str, bool]] = []
    merged: list[tuple[str, str]] = []
    additions: list[tuple[str, bytes]] = []
    styles: list[tuple[str, str]] = []
    aliases: list[tuple[str, str]] = []
    subclasses: list[tuple[str, str]] = []
    unclassified: list[tuple[str, str]] = []
    implied: dict[tuple[str, str], None] = {}
    """An insertion-ordered set."""

    def add_disambiguation(self, title: str) -> None:
        """Record that the name in `title` is shared, and that a link to `title` names no entity."""
        self.redirects.append((title, None))
        name = strip_title_suffix(title)
        self.disambiguations.append((title, fold_text(name), name == title))


encode = msgspec.msgpack.Encoder().encode


@lru_cache(maxsize=4)
def decode_schema(data: bytes) -> Schema:
    """Cached, so that a worker has one `Schema` object, on whose identity other caches are keyed."""
    return msgspec.msgpack.decode(data, type=Schema)
