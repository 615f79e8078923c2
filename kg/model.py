"""The records that pass from the sources to the graph, and from the graph to the generators."""

from typing import Literal

from msgspec import Struct

from acqad.arabic.grammar import Gender

type FactSource = Literal["infobox", "wikidata", "both", "rdf", "curated"]

type NameType = Literal["person", "location", "organization", "other"]

CUMULATIVE_PROPERTIES = frozenset(("P69", "P108", "P54", "P106", "P166", "P39"))
"""Studies, employers, teams, occupations, awards and posts, which an end date does not undo."""
COUNTRY = "P17"
"""The property that says which country something lies in."""


class Link(Struct, frozen=True, array_like=True):
    title: str
    text: str


class Cell(Struct, frozen=True, array_like=True):
    """One listed item of an infobox row, as plain text, with the pages that it links to."""

    text: str
    links: tuple[Link, ...] = ()


class InfoboxRow(Struct, frozen=True, array_like=True):
    name: str
    cells: tuple[Cell, ...]
    wikidata_properties: tuple[str, ...] = ()
    """The ids of the properties that a rendered row was filled from. Such a row is Wikidata's claim."""


class Page(Struct, kw_only=True, omit_defaults=True):
    """One article, whichever source it came from."""

    title: str
    revision: int | None = None
    item: str | None = None
    """Its Wikidata id, where the source says so."""
    redirect: str | None = None
    disambiguation: bool = False
    template: str | None = None
    """The name of its infobox template, where it has one and the source shows the name."""
    rows: tuple[InfoboxRow, ...] = ()
    paragraphs: tuple[str, ...] = ()
    """Plain text, the lead's first."""


class Fact(Struct, frozen=True, array_like=True, gc=False):
    value: str
    """An entity's id; a decimal in the base unit; a date at its precision (1957-03, -0356 for 356 BCE); or text."""
    text: str
    """The value in clean Arabic, as paragraphs and answers show it: an entity's label, 2,381,741 كم², 5 يوليو 1962."""
    source: FactSource
    written: str | None = None
    """How the infobox wrote it, where that differs from `text`."""
    as_of: str | None = None
    start: str | None = None
    end: str | None = None


class RefusedValue(Struct, frozen=True, gc=False):
    """A value of an entity that a source states and the graph leaves out."""

    property: str
    stage: str
    """`infobox value`, `wikidata value` or `rdf value`; or `fact`, if the value was read and then refused."""
    reason: str
    written: str
    """What the sources say, where that is known."""


class Entity(Struct, kw_only=True, omit_defaults=True, gc=False):
    id: str
    """`Q262` where it is linked to Wikidata, else `page:` and the title."""
    label: str
    """Its clean Arabic name: no disambiguation suffix, markup or direction mark."""
    aliases: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    """The most specific first, then its parents."""
    gender: Gender | None = None
    """Of a person, where a source states it."""
    ambiguous: bool = False
    """The name alone does not identify it: another entity or a disambiguation page has the same name."""
    has_disambiguation_page: bool = False
    """A disambiguation page has its name, so it has namesakes that the graph may lack. See `primary_topic`."""
    primary_topic: bool = False
    """Its article has the bare name as its title, although the name is shared."""
    ended: bool = False
    """Dissolved, abolished or demolished, so that nothing is true of it today."""
    title: str | None = None
    revision: int | None = None
    item_revision: int | None = None
    """The revision of its Wikidata item."""
    lead: tuple[str, ...] = ()
    """The sentences of the article's opening."""
    facts: dict[str, tuple[Fact, ...]] = {}
    """The reconciled current values, by property id. A property in doubt is absent."""
    partial: tuple[str, ...] = ()
    """Properties with more values than `facts` shows: unknown, unreadable, or with no Arabic name."""
    terms: dict[str, tuple[Fact, ...]] = {}
    """For offices, every holder with a known start, past and present, in order."""


# Base units: area km², length m, mass kg, duration days, speed km/h, density per km².
type ValueType = Literal[
    "entity", "text", "date", "count", "number", "percent", "area", "length", "mass", "duration", "speed", "density"
]


class ClassSpec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    items: tuple[str, ...] = ()
    """Wikidata items that, as a value of P31, put an entity in this class."""
    unless: tuple[str, ...] = ()
    """Values of P31 that exclude an entity from this class."""
    infoboxes: tuple[str, ...] = ()
    """Infobox templates, without قالب:, that put a page in this class."""
    parent: str | None = None
    quote: bool = False
    """Its names are titles of works: they go in «», and a comma in one starts no qualifier."""
    definite: bool = False
    """Its titles name a kind without the article (أسد), which a question needs (الأسد)."""
    held_until: int | None = None
    """For editions of an event: the year of the last one that is known to have taken place."""
    cancelled: tuple[int, ...] = ()
    """With `held_until`: the years of the editions that did not take place."""
    answer_type: NameType = "other"


class PropertySpec(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    id: str
    """A Wikidata id (`P36`, the predicate wdt:P36) or a name of our own (`record`, the predicate acq:record)."""
    kind: ValueType
    label: str
    """The heading of its infobox row."""
    infobox: tuple[str, ...] = ()
    """Other infobox parameters and row headings that hold it."""
    of: tuple[str, ...] = ()
    """The classes that have it; empty for any. This tells a river's الطول from a person's."""
    never_of: tuple[str, ...] = ()
    """The classes that do not have it, where `of` is empty."""
    unit: str | None = None
    """The unit of a bare number in an infobox, and the one that values are shown in, written in Arabic (كم, سم)."""
    plausible: tuple[float, float] | None = None
    """The minimum and maximum plausible value, in the base unit."""
    many: bool = False
    """Whether several values at once are normal (borders) rather than a reason for doubt (area)."""
    contested: tuple[str, ...] = ()
    """Names of subjects whose value is disputed, whatever one source says."""
    office: bool = False
    """Whether past values are kept, as terms with their dates."""
    lasting: bool = False
    """Whether it is asked of the past too, so that a value that has ended is still an answer."""
    cumulative: bool = False
    """Whether a value stays true after its end date (clubs played for), so that no later value replaces it."""
    to: tuple[str, ...] = ()
    """The classes that a value must be in; empty for any."""
    answer_type: NameType = "other"
    """The type of a value whose class does not determine it."""

    def fits(self, classes: tuple[str, ...]) -> bool:
        if self.of:
            return any(name in classes for name in self.of)
        return not self.never_of or not any(name in classes for name in self.never_of)

    def is_cumulative(self) -> bool:
        return self.cumulative or self.id in CUMULATIVE_PROPERTIES


class CuratedFact(Struct, frozen=True, forbid_unknown_fields=True):
    """A fact from a curated list, about the page with this title."""

    title: str
    property: str
    text: str


class Schema(Struct, frozen=True, eq=False):
    classes: dict[str, ClassSpec]
    properties: tuple[PropertySpec, ...]
    """Two may share an id where their classes differ; the first that fits an entity applies."""
    curated: tuple[CuratedFact, ...] = ()
    auxiliary_count: int = 0
    """The number of auxiliary properties, which come last. A graph keeps them, and no question uses them."""

    def without_auxiliary(self) -> Schema:
        return Schema(self.classes, self.properties[: len(self.properties) - self.auxiliary_count], self.curated)
