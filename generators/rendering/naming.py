"""How a question names an entity, and how it describes one that it hides."""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from acqad.arabic.dates import parse_date_parts
from acqad.arabic.grammar import Gender, infer_gender
from acqad.dataset.record import AnswerType
from acqad.dataset.rejections import Reason
from acqad.generators.rejections import RejectionError
from acqad.generators.rendering.descriptors import Descriptor, DescriptorTable, find_stated_gender
from acqad.generators.rendering.remakes import may_have_namesake_film
from acqad.generators.rendering.skeletons import SkeletonCache
from acqad.kg.model import Entity
from acqad.kg.wikidata.items import DIED
from acqad.queries.frames import load_frames
from acqad.queries.lexicon import BORN, Lexicon
from acqad.queries.lexicon.entries import Class, Property
from acqad.queries.template import Phrase, parse_template

CACHE_SIZE = 1 << 17
MIN_BIRTH_YEAR_OF_LIVING = 1915
_DECLINED_NAME = re.compile(r"^(?:أبو|أخو) |\bذو ")
"""Such a name would change with its case, unless it is quoted."""
_FOREIGN_LETTER = re.compile("[A-Za-zگکیەێۆ]")
_NISBA_NOUN = re.compile(r"ال\w+ية")
"""The name of a language or a faith: الإسبانية."""


class Name(NamedTuple):
    """The ways to state an entity's name."""

    full: Phrase
    bare: Phrase
    """Without the class's noun, for a question whose stem has given that."""
    qualified: Phrase
    """With the class's `qualifier`."""
    is_clear: bool = True
    """False for a person whom nothing identifies, and for a name with letters that Arabic lacks."""
    plain: Phrase | None = None
    """A person's name without its descriptor, for a question whose verb says what the person is."""
    own_noun: str = ""
    """The noun by which the lead defines a place, where its class's noun would be untrue: بلدية for a مدينة."""
    traits: int = 0
    """Stands for all that a description of the entity depends on: its classes, noun, gender and tense."""


class Namer:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._classes = lexicon, lexicon.classes
        self._common_nouns = load_frames().common_nouns | {
            entry.noun for entry in lexicon.classes.values() if entry.answer_type in ("location", "organization")
        }
        self._descriptors = {
            name: DescriptorTable((self._classes[entry.parent].descriptors if entry.parent else {}) | entry.descriptors)
            for name, entry in self._classes.items()
        }
        self.disputed_names = frozenset(name for entry in self._classes.values() for name in entry.disputed)
        self.formation_years = {
            name: year for entry in self._classes.values() for year, names in entry.formed.items() for name in names
        }
        self._names: dict[str, Name] = {}
        self.skeletons = SkeletonCache()

    def get_class(self, entity: Entity) -> Class | None:
        return self._classes.get(entity.classes[0]) if entity.classes else None

    def get_answer_type(self, entry: Property, value: Entity | None) -> AnswerType:
        if entry.category != "name":
            return "date" if entry.category == "date" else "number"
        value_class = self.get_class(value) if value else None
        return value_class.answer_type if value_class else entry.answer_type

    def name_entity(self, entity: Entity) -> Phrase:
        return self.get_name(entity).full

    def get_name(self, entity: Entity) -> Name:
        if not (name := self._names.get(entity.id)):
            if len(self._names) >= CACHE_SIZE:
                self._names.clear()
            name = self._make_name(entity)
            traits = self.skeletons.number_signature((entity.classes, entity.gender, name.own_noun, *name.full[1:]))
            name = self._names[entity.id] = Name(*name[:-1], traits)
        return name

    def _make_name(self, entity: Entity) -> Name:
        label, entity_class = entity.label, self.get_class(entity)
        is_past = _is_past(entity, entity_class)
        if not entity_class:
            phrase = self._name_unclassed(entity)._replace(is_past=is_past)
            return Name(phrase, phrase, phrase)
        # Unquoted, أنتيغوا وباربودا would read as two countries.
        is_pair = entity_class.region and " و" in label
        text = f"«{label}»" if entity_class.quote or is_pair or _DECLINED_NAME.search(label) else label
        is_clear = not _FOREIGN_LETTER.search(label)
        if entity_class.gender == "person":
            descriptor = self._find_person_descriptor(entity)
            phrase = Phrase(f"{descriptor.text} {text}".lstrip(), descriptor.gender, is_past)
            # A lead that opens with هو and gives no known occupation, as in هو أمريكي, leaves the name unidentified.
            is_identified = descriptor.text or _has_title(label) or (" " in text and not find_stated_gender(entity))
            return Name(phrase, phrase, phrase, is_clear and bool(is_identified), Phrase(text, *phrase[1:]))
        if noun := self._find_noun(entity, entity_class):
            full = Phrase(f"{noun} {text}", infer_gender(noun), is_past)
        else:
            full = Phrase(text, _get_name_gender(label, entity_class), is_past)
        bare, qualified = Phrase(text, *full[1:]), self._qualify(entity, entity_class, full)
        if may_have_namesake_film(entity):
            return Name(qualified, self._qualify(entity, entity_class, bare), qualified, is_clear and qualified != full)
        if noun and noun in entity_class.self_introducing:
            return Name(full, full, qualified, is_clear, own_noun=noun)
        return Name(full, bare, qualified, is_clear)

    def _name_unclassed(self, entity: Entity) -> Phrase:
        """Unless its words say what sort of thing it is, quotation marks show where the name begins and ends."""
        first, _, rest = entity.label.partition(" ")
        if (rest and first.removeprefix("ال") in self._common_nouns) or _NISBA_NOUN.fullmatch(entity.label):
            return Phrase(entity.label, infer_gender(entity.label))
        return Phrase(f"«{entity.label}»", entity.gender)

    def _find_person_descriptor(self, entity: Entity) -> Phrase:
        """Return the descriptor, which may be empty, with the person's gender."""
        gender = entity.gender or find_stated_gender(entity)
        descriptor = self._descriptors[entity.classes[0]].find_descriptor(entity)
        if not descriptor or _has_title(entity.label):
            return Phrase("", gender)
        return _inflect_descriptor(descriptor, gender)

    def _find_noun(self, entity: Entity, entity_class: Class) -> str | None:
        """Return the noun that must precede the name. A region's name alone means the region."""
        words = entity.label.split()
        descriptor = self._descriptors[entity.classes[0]].find_descriptor(entity)
        noun = descriptor.template if descriptor else entity_class.noun
        has_noun = words[0] in entity_class.self_introducing or any(
            each in words or f"ال{each}" in words for each in (noun, entity_class.noun)
        )
        needs_noun = descriptor or entity_class.introduce or (entity.ambiguous and not entity_class.region)
        return noun if needs_noun and (entity_class.quote or not has_noun) else None

    def _qualify(self, entity: Entity, entity_class: Class, phrase: Phrase) -> Phrase:
        if not entity_class.qualifier:
            return phrase
        facts = entity.facts.get(entity_class.qualifier, ())
        entry = self._lexicon.get_property(entity.classes, entity_class.qualifier)
        if len(facts) != 1 or not (entry and entry.modifier and entry.kind == "date"):
            return phrase
        # A year that the lead does not confirm might be that of another edition, or of a namesake.
        year = str(parse_date_parts(facts[0].value)[0])
        if not any(year in sentence for sentence in entity.lead):
            return phrase
        modifier = parse_template(entry.modifier).fill({"x": phrase, "y": Phrase(year, None)})
        return phrase._replace(text=f"{phrase.text} {modifier}")

    def add_identifier(self, name: Name, entity: Entity, property_id: str) -> Name:
        """Follow `name` with the modifier of its entity's one value of a property. A date is stated by its year."""
        facts, entry = entity.facts.get(property_id, ()), self._lexicon.get_property(entity.classes, property_id)
        if len(facts) != 1 or not (entry and entry.modifier):
            raise RejectionError(Reason.UNDATED)
        value = str(parse_date_parts(facts[0].value)[0]) if entry.kind == "date" else facts[0].text
        modifier = parse_template(entry.modifier).fill({"x": name.full, "y": Phrase(value, None)})
        phrase = name.full._replace(text=f"{name.full.text} {modifier}")
        return name._replace(full=phrase, bare=phrase, qualified=phrase)

    def describe(self, phrases: Mapping[str, str], slots: dict[str, Phrase], value: Entity | None) -> list[Phrase]:
        """Return every noun phrase that is true of `value`, and whose slots can be filled."""
        value_name = self.name_entity(value) if value else Phrase("", None)
        value_class = self.get_class(value) if value else None
        is_person = value_class and value_class.gender == "person"
        value_gender = value_name.gender if is_person else value.gender if value else None
        slots = slots | {"y": value_name._replace(text="")}
        own_noun = self.get_name(value).own_noun if value else ""
        descriptions = []
        for text, marker in phrases.items():
            # A country is called a country, and not a place or a home town.
            if value_class and value_class.region and value_class.noun not in text and "بلد" not in text:
                continue
            template, has_gender = parse_template(text), marker in ("m", "f")
            if not (has_gender or (value and marker in value.classes)) or not template.fits(slots):
                continue
            filled = template.fill(slots)
            if own_noun and value_class and infer_gender(own_noun) == infer_gender(value_class.noun):
                filled = re.sub(rf"^ال{re.escape(value_class.noun)}\b", f"ال{own_noun}", filled)
            gender: Gender | None = "m" if marker == "m" else "f"
            if has_gender and "y" in template.agrees_with:
                gender = slots["y"].gender
            elif not has_gender:
                gender = value_gender if self._classes[marker].gender == "person" else infer_gender(filled)
            descriptions.append(Phrase(filled, gender, value_name.is_past))
        # A woman is not called by a masculine noun where the lexicon has a feminine one.
        return [phrase for phrase in descriptions if value_gender and phrase.gender == value_gender] or descriptions


@cache
def _inflect_descriptor(descriptor: Descriptor, gender: Gender | None) -> Phrase:
    template, slots = parse_template(descriptor.template), {"x": Phrase("", gender or descriptor.gender)}
    if (gender, descriptor.gender) == ("m", "f") or not template.fits(slots):
        return Phrase("", gender)
    return Phrase(template.fill(slots), slots["x"].gender)


def _has_title(label: str) -> bool:
    first_word, _, rest = label.partition(" ")
    return bool(rest) and first_word in load_frames().titles


def _get_name_gender(label: str, entity_class: Class) -> Gender:
    first_word = label.partition(" ")[0]
    if label in entity_class.masculine or first_word in entity_class.masculine:
        return "m"
    if label in entity_class.feminine or first_word in entity_class.feminine:
        return "f"
    return entity_class.gender if entity_class.gender in ("m", "f") else infer_gender(label)


def _is_past(entity: Entity, entity_class: Class | None) -> bool | None:
    """Return None for a person who has no dates."""
    if entity.ended or DIED in entity.facts:
        return True
    for birth in (births := entity.facts.get(BORN, ())):
        if parse_date_parts(birth.value)[0] < MIN_BIRTH_YEAR_OF_LIVING:
            return True
    return None if not births and (not entity_class or entity_class.gender == "person") else False
