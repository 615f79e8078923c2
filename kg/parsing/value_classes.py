"""Checking the class of a value against its property: a country is not a father, and a city is not an alma mater."""

import re

from acqad.arabic.normalize import fold_text, strip_title_suffix
from acqad.kg.model import NameType, PropertySpec, Schema
from acqad.kg.parsing.values.qualifiers import compile_word_pattern
from acqad.kg.parsing.wikitext.locale_names import find_country_name, is_known_place

# Languages, currency, style, form of government, cause of death, anthem, sport and league.
_ABSTRACT_PROPERTIES = frozenset(("P37", "P103", "P364", "P407", "P38", "P149", "P122", "P509", "P85", "P641", "P118"))
_EDUCATED_AT, _PLACE_OF_DEATH = "P69", "P20"
_SCHOOL_NOUN = compile_word_pattern(
    r"(?:ال)?(?:جامعه|جامع|كليه|معهد|مدرسه|مدارس|اكاديميه|ثانويه|اعداديه|ليسيه|حوزه|كونسرفتوار|كونسرفاتوار|كوليدج|كوليج"
    r"|سكول|بوليتكنيك|ازهر|سوربون)|دار (?:ال)?(?:علوم|معلمين|فنون|حديث)|univ\w+|college|school|institut\w*|academy"
    r"|[eé]cole|polytechni\w+"
)
_PLACE_PREFIX = re.compile("(?:مدينه|قريه|محافظه|ولايه|مقاطعه|اقليم|نهر|جزيره) ")
_ORGANIZATION_PREFIX = re.compile("(?:جامعه|كليه|شركه|حزب|نادي) ")
_EMPLOYER_PREFIX = re.compile("(?:جامعه|كليه|معهد|شركه|موسسه|وزاره|هييه|حزب|نادي) ")
_FAMILY_PREFIX = re.compile("(?:زوجات|ابناء|اولاد|بنات|ذريه) ")
_CAUSE_OF_DEATH = compile_word_pattern(
    "(?:ال)?(?:سرطان|نوبه|سكته|ازمه|جلطه|مرض|التهاب|فشل|حادث|اغتيال|انتحار|اعدام|قتل|غرق|تسمم|اسباب)"
)
_OFFICE = re.compile("(?:ملكه?|اميره?|سلطان|رييس(?: وزراء)?|حاكم|والي|امبراطور|شاه|خديوي|باي|شريف|ولي عهد) (.+)")


def get_expected_types(spec: PropertySpec, schema: Schema) -> set[NameType]:
    """Return the types that a value of `spec` may have."""
    if spec.to or spec.answer_type != "other":
        return {schema.classes[name].answer_type for name in spec.to} or {spec.answer_type}
    return (
        {"other", "organization"}
        if spec.id in _ABSTRACT_PROPERTIES
        else {"person", "location", "organization", "other"}
    )


def has_wrong_class(spec: PropertySpec, classes: tuple[str, ...], schema: Schema) -> bool:
    """Whether an entity of `classes` cannot be a value of `spec`. An entity of no known class can."""
    if not classes:
        return False
    if spec.to:
        return set(spec.to).isdisjoint(classes)
    return get_expected_types(spec, schema).isdisjoint(schema.classes[name].answer_type for name in classes)


def has_wrong_name(spec: PropertySpec, name: str) -> bool:
    """Whether the page title or bare `name` alone shows that it cannot be a value of `spec`."""
    folded = fold_text(strip_title_suffix(name))
    if folded.startswith("قايمه ") and "#" not in name:
        return True
    if spec.id == _EDUCATED_AT:
        return not _SCHOOL_NOUN.search(fold_text(name))
    if spec.id in ("P106", "P39"):
        return bool(_EMPLOYER_PREFIX.match(folded))
    if spec.id == _PLACE_OF_DEATH:
        return bool(_CAUSE_OF_DEATH.match(folded))
    if spec.answer_type == "person":
        if _FAMILY_PREFIX.match(folded):
            return True
        office = _OFFICE.fullmatch(folded)
        # A suffix tells a person from the place of the same name: فيكتوريا (ملكة).
        is_place = is_known_place(office[1] if office else fold_text(name)) or _PLACE_PREFIX.match(folded)
        return bool(is_place) or (spec.id in ("P22", "P25", "P26") and bool(_ORGANIZATION_PREFIX.match(folded)))
    if spec.answer_type == "organization" or spec.id in _ABSTRACT_PROPERTIES:
        return is_known_place(fold_text(name))
    if spec.to == ("country",) and not find_country_name(name):
        return bool(_ORGANIZATION_PREFIX.match(folded)) or is_known_place(folded)
    return False
