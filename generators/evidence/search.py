"""Finding the sentence of a lead that states a fact. A mention of the value is not enough: a cue must match."""

from decimal import Decimal

from msgspec import Struct

from acqad.arabic.nisbas import identify_country
from acqad.generators.evidence import dates, names, nationalities, quantities
from acqad.generators.evidence.cue_matching import CueMatcher, get_matcher
from acqad.generators.evidence.sentences import Sentence, normalize_name, tokenize_lead
from acqad.kg.model import Entity, Fact
from acqad.queries.lexicon.entries import Property


class Evidence(Struct, frozen=True, gc=False):
    sentence_index: int
    mention: str
    """The value as the sentence writes it: a verbatim substring of whole words, without a leading clitic."""
    is_partial: bool = False
    """The sentence gives a date less precisely than the fact."""
    is_derived: bool = False
    """`mention` is an adjective or another form that cannot be given as the answer."""


def find_evidence(entity: Entity, entry: Property, fact: Fact, value: Entity | None) -> Evidence | None:
    """Return the first sentence of `entity.lead` that states `fact`. `value` is the entity that `fact` links to.

    A later sentence is preferred where the first has only a partial date or a nisba.
    """
    if not entry.cues or not entity.lead:
        return None
    sentences, matcher = tokenize_lead(entity.lead, entity.label), get_matcher(entry)
    if entry.kind == "date":
        return _find_date(sentences, matcher, fact)
    if entry.kind not in ("entity", "text"):
        return _find_quantity(sentences, matcher, fact)
    forms, facts = names.get_forms(entry, fact, value), entity.facts.get(entry.id, ())
    all_forms = tuple([names.get_forms(entry, other, None) for other in facts]) if len(facts) > 1 else ()
    for sentence in sentences:
        if mention := names.find_stated_name(sentence, matcher, forms, all_forms):
            return _build_name_evidence(sentence, mention, fact, forms)
    return _find_nisba(sentences, matcher, fact) if matcher.nisba_cues else None


def _build_name_evidence(
    sentence: Sentence, mention: names.NameMention, fact: Fact, forms: tuple[str, ...]
) -> Evidence:
    start, end, clitics = mention
    if clitics.endswith("ل") and f" {' '.join(sentence.tokens[start:end])[len(clitics) :]} " not in forms:
        # ل has replaced the alef of the article, so the name cannot be cut out of للمغرب.
        return Evidence(sentence.index, sentence.get_substring(start, end, clitics[:-1]), is_derived=True)
    text = sentence.get_substring(start, end, clitics)
    # The value may begin or end with marks that are not tokens: +212.
    if text != fact.text and text in fact.text in sentence.text and normalize_name(text) == normalize_name(fact.text):
        text = fact.text
    return Evidence(sentence.index, text)


def _find_nisba(sentences: list[Sentence], matcher: CueMatcher, fact: Fact) -> Evidence | None:
    countries = {identify_country(fact.text)}
    for sentence in sentences:
        if not sentence.is_definition or sentence.has_gap:
            continue
        for mention in nationalities.find_nisbas(sentence):
            is_value = mention.nisba.countries == countries
            if is_value and nationalities.modifies_entity(sentence, mention, matcher.nisba_cues):
                text = sentence.get_substring(mention.start, mention.end, mention.clitics)
                return Evidence(sentence.index, text, is_derived=True)
    return None


def _find_date(sentences: list[Sentence], matcher: CueMatcher, fact: Fact) -> Evidence | None:
    expected, partial_evidence = dates.parse_fact_date(fact.value), None
    for sentence in sentences:
        date = dates.find_stated_date(sentence, matcher, sentences[0])
        if date is None or not date.agrees_with(expected) or sentence.has_gap:
            continue
        part_count, start = len(date.readings[0]), date.start
        if len(expected) == 1 and date.start < date.year_index:
            start = date.year_index
        is_ambiguous = len(date.readings) > 1 and start == date.start
        text = sentence.get_substring(start, date.end)
        evidence = Evidence(sentence.index, text, part_count < len(expected), is_ambiguous)
        if not evidence.is_partial:
            return evidence
        partial_evidence = partial_evidence or evidence
    return partial_evidence


def _find_quantity(sentences: list[Sentence], matcher: CueMatcher, fact: Fact) -> Evidence | None:
    for sentence in sentences:
        for quantity in quantities.find_stated_quantities(sentence, matcher):
            if not quantity.equals(Decimal(fact.value)) or sentence.has_gap:
                continue
            if not (fact.as_of and quantities.is_other_year(sentence, quantity, fact.as_of)):
                text = sentence.get_substring(quantity.start, quantity.end)
                return Evidence(sentence.index, text, is_derived=quantity.has_wrong_unit)
    return None
