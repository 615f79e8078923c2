"""The entries of a lexicon file. docs/lexicon.md describes each key for authors."""

from typing import Literal

from msgspec import Struct

from acqad.kg.model import ClassSpec, PropertySpec

type ValueCategory = Literal["quantity", "date", "name"]


class Class(ClassSpec, frozen=True, kw_only=True, forbid_unknown_fields=True):
    noun: str
    """Indefinite: دولة."""
    dual: str | None = None
    """Definite and genitive, as after أي: الدولتين."""
    plural: str | None = None
    """Definite and genitive: الدول."""
    gender: Literal["m", "f", "name", "person"] = "name"
    """The gender of a member's name: fixed, shown by its first word, or the person's own."""
    masculine: tuple[str, ...] = ()
    feminine: tuple[str, ...] = ()
    """Names, or their first words, that go against `gender`."""
    introduce: bool = False
    """Put the noun before a name that lacks it: فيلم تيتانيك."""
    self_introducing: tuple[str, ...] = ()
    """First words, beside the noun, that make that needless: وادي, قمة."""
    region: bool = False
    """Splits keep together all that belongs to one member."""
    named_after_home: bool = False
    """A member usually has the name of its town, so no question leads from that name to its country."""
    descriptors: dict[str, str] = {}
    """Maps a noun by which a lead defines a member, or an occupation, to the words that precede the member's name."""
    qualifier: str | None = None
    """The id of a date property whose `modifier` follows a member's name, if the question has no like date."""
    disputed: tuple[str, ...] = ()
    """Names whose membership is disputed. No question involves them."""
    formed: dict[int, tuple[str, ...]] = {}
    """For a region: by year, the names of those that took their present form then."""
    census_years: dict[str, tuple[int, ...]] = {}
    """For a region: by name, the last digits of the years in which it holds a census."""


class Fusion(Struct, frozen=True, forbid_unknown_fields=True):
    """The wordings of two consecutive steps as one, about the first step's subject {x}."""

    phrases: dict[str, str] = {}
    ask: tuple[str, ...] = ()


class Property(PropertySpec, frozen=True, kw_only=True, forbid_unknown_fields=True):
    lasting: bool = False
    """Stays true of something that has ended, as a founding date does and a population does not."""
    mutual: bool = False
    """What A has of B, B has of A, so that another's page can show a value that an entity's own page lacks."""
    since: int | None = None
    """Not asked of someone who died before this year, nor of what a question reaches through them."""
    not_of: tuple[str, ...] = ()
    """Classes that may have it, and of which it is not asked."""
    max_area: float | None = None
    """Not asked of a subject that is larger, in km²."""
    dated_by: str | None = None
    """The id of the subject's date of this event, such as the date of birth for a birthplace."""
    needs_witness: bool = False
    """Sources often list only some values, so a single one counts only if two sources give it or the lead states it."""
    several_for: tuple[str, ...] = ()
    """Names of regions that have several values, although a source may give one."""
    guessable: tuple[str, ...] = ()
    """Values that are not asked, because a reader who takes a wrong subject is likely to reach them too."""
    value_words: tuple[str, ...] = ()
    """Parts of words, of which a value's lead or occupations must have one. Else the link may lead to a namesake."""
    contested_in: dict[str, tuple[str, ...]] = {}
    """By class, names of regions where a member often has rival values, so that a value needs two sources."""
    changes: bool = False
    """Its value changes over time, so it is asked with its year, or not at all."""
    identified_by: str | None = None
    """For what a later event replaces, as a record: the id of a property whose `modifier` says which one is meant."""
    cues: tuple[str, ...] = ()
    """How a sentence states it."""

    phrases: dict[str, str] = {}
    """Noun phrases for the value, about {x}. Each maps to its gender, or to the class that the value must be in."""
    ask: tuple[str, ...] = ()
    """Questions about {x}, beside those made from `phrases` with ما, من or كم يبلغ."""
    inverse: dict[str, str] = {}
    """Phrases for the subject, where {x} is the value. Only for a property whose value surely has one subject."""
    fused: dict[str, Fusion] = {}
    """By the id of the next step's property: البلد الذي وُلد فيه {x}, for a birthplace and then its country."""

    comparatives: tuple[str, ...] = ()
    """Said of the entity: {أكبر|أصغر} مساحةً. The first side means the greater value, or the later date."""
    degree: str | None = None
    """Said of the value: {أكبر|أصغر}."""
    margin: float = 0.05
    """Values closer than this share of the greater are a near tie."""
    peers: str | None = None
    """The id of a property. Two subjects are compared only if their first values of it are the same, or both absent."""
    choice: tuple[str, ...] = ()
    yes_no: tuple[str, ...] = ()
    same: tuple[str, ...] = ()
    among: tuple[str, ...] = ()
    difference: tuple[str, ...] = ()
    """Its own wordings of each comparison, about {a}, {b} and {c}."""

    complete: bool = False
    """An infobox that lists its values lists them all."""
    members: tuple[str, ...] = ()
    """Plural phrases for all the values, about {x}: الدول المجاورة ل{x}."""
    shared: dict[str, str] = {}
    """Phrases for the one value that {a} and {b} have in common."""

    clues: tuple[str, ...] = ()
    """Relative clauses, without the pronoun, that describe the subject {x} by its value {y}."""
    year_clues: tuple[str, ...] = ()
    """The same for a date, where {y} is one of the `year_phrases` of another fact."""
    year_phrases: tuple[str, ...] = ()
    """Noun phrases for the year of a date, about {x}: العام الذي صدر فيه {x}."""
    modifier: str | None = None
    """A clue as an adjective phrase, which follows the noun directly: {x:المولود/المولودة} عام {y}."""
    subject_noun: str | None = None
    """The definite noun for a subject that this property describes, in place of its class's noun."""
    value_clues: tuple[str, ...] = ()
    """Relative clauses that describe the value {y} by its subject {x}."""
    value_noun: str | None = None
    """The definite noun for a value that this property describes."""

    @property
    def category(self) -> ValueCategory:
        return "name" if self.kind in ("entity", "text") else "date" if self.kind == "date" else "quantity"
