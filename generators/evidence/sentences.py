"""The tokenized sentences of a lead, and the detection of sentences that lost a template."""

import re
from functools import cached_property, lru_cache
from itertools import compress, count

from acqad.arabic.mentions import skip_clitics
from acqad.arabic.nisbas import get_nisba_first_words, parse_nisba
from acqad.arabic.tokens import TokenizedText
from acqad.generators.evidence import signal_words as signals
from acqad.kg.model import Entity
from acqad.queries.lexicon.cues import NAME

MAX_SENTENCE_LENGTH = 3000
"""In characters. A longer sentence is skipped, since matching takes quadratic time at worst."""
CACHED_LEAD_COUNT = 256
"""The number of entities whose facts can be checked in any order, while each lead is analysed only once."""

_PREPOSITION = "في|مع|من|الي|علي(?= في | و )|عن|بسبب"
_MISSING_OPERAND = re.compile(
    rf" (?:و (?:[و،)] |$|وال(?!د|ي )|ونادي )|في (?:مركز (?:$|،)|ب )"
    rf"|(?:{_PREPOSITION}) (?:في |بسبب |و |ونادي |[،)] |$)|مع و(?:ال(?!د|ي )|منتخب )|بسبب و(?!رم|باء)"
    r"|مراكز وال|ف?كان من كتابه و(?!اخراج|انتاج)"
    r"|\( (?:بال\S+ )?[،)]|، ، |كم وو|كموت"
    r"|و?من (?:من |نوع (?:و(?!ثايقي|ي?سترن)|(?:\S+ ){1,4}و اصدر )"
    r"|(?:نوع|انتاج|توزيع|اخراج|كتابه|بطوله|تاليف) (?:، |و |$))"
    r"|(?:المدينه|مساحتها) \( كم|سطح البحر م |(?:ب|سكانها) نسمه |احصاء سنه م |انتخبت? (?:\( |$)|نالت?ها (?:سنه |$))"
)
_NOUN_TAKERS = frozenset(("هو", "هي", "و"))
_MARKUP = re.compile(r"[\[\]{}](?<=\[\[|\]\]|\{\{|\}\})")


class Sentence:
    """One sentence of a lead. `context` is parallel to `tokens`, with the entity's name masked."""

    def __init__(self, text: str, index: int = 0, name: str = "") -> None:
        self.text, self.index, self.name = text, index, name
        self._tokenized = TokenizedText(text)
        self.tokens = self._tokenized.tokens
        self.search_text = f" {' '.join(self.tokens)} "
        self.vocabulary = {NAME, *self.tokens}
        self.is_definition = index == 0 or (index == 1 and not signals.COPULAS.isdisjoint(self.tokens[:1]))
        """It defines the entity: it is the first sentence, or is the second and starts with a copula."""

    @cached_property
    def context(self) -> list[str]:
        """`tokens`, where the first token of the entity's name is `NAME` and its other tokens are empty."""
        name, context = self.name, self.tokens.copy()
        offset = self.search_text.find(name) if name.strip() else -1
        while offset >= 0:
            start, length = self.search_text.count(" ", 0, offset), name.count(" ") - 1
            context[start : start + length] = [NAME] + [""] * (length - 1)
            offset = self.search_text.find(name, offset + len(name) - 1)
        return context

    @cached_property
    def number_indexes(self) -> list[int]:
        return [index for index, token in enumerate(self.tokens) if "0" <= token < ":"]

    @cached_property
    def has_gap(self) -> bool:
        if _MISSING_OPERAND.search(self.search_text) or _MARKUP.search(self.text):
            return True
        return True in [_is_missing_noun(self.tokens, index) for index in self.find_indexes(_NOUN_TAKERS)]

    def find_indexes(self, words: frozenset[str]) -> list[int]:
        """Return the indexes of the tokens that are among `words`."""
        if self.vocabulary.isdisjoint(words):
            return []
        return [*compress(count(), map(words.__contains__, self.tokens))]

    def get_substring(self, start: int, end: int, clitics: str = "") -> str:
        """Return the original text of `tokens[start:end]`, without `clitics`."""
        text = self._tokenized.get_substring(start, end)
        return text[skip_clitics(text, 0, clitics) :] if clitics else text


def _is_missing_noun(tokens: list[str], index: int) -> bool:
    """Return whether the copula or و at `index` lacks its noun: هو وسياسي كندي, هو أمريكي، ولد."""
    words = [*tokens[index + 1 : index + 4], "", "", ""]
    if signals.has_conjunction(words[0]):
        # Without a nisba, the word after a copula may be a name: عاصمتها هي واغادوغو.
        is_predicate = tokens[index] == "و" or not get_nisba_first_words().isdisjoint(tokens[index:])
        return is_predicate and words[0] not in signals.CLAUSE_BREAKS
    if tokens[index] == "و" or words[0] not in get_nisba_first_words() or not (nisba := parse_nisba(words)):
        return False
    # After a noun with a pronoun suffix, the word is a name that is spelled like a nisba: عاصمتها هي ماليه.
    is_name = index > 0 and tokens[index - 1].endswith(("تها", "ته"))
    return not (nisba.is_definite or is_name) and words[nisba.word_count] in ("", "،", "(", "ولد", "ولدت")


def has_gap(sentence: str) -> bool:
    """Return whether `sentence` lost the output of a template, as لعب مع و و and هو أمريكي did."""
    return Sentence(sentence).has_gap


def find_gaps(entity: Entity) -> list[int]:
    """Return the index of each sentence of `entity.lead` for which `has_gap` is true."""
    sentences = tokenize_lead(entity.lead, entity.label)
    if len(sentences) < len(entity.lead):
        sentences = [Sentence(text, index) for index, text in enumerate(entity.lead)]
    return [sentence.index for sentence in sentences if sentence.has_gap]


@lru_cache(maxsize=1 << 14)
def normalize_name(name: str) -> str:
    """Return `name` in the form of `Sentence.search_text`."""
    return f" {' '.join(TokenizedText(name).tokens)} "


@lru_cache(maxsize=CACHED_LEAD_COUNT)
def tokenize_lead(lead: tuple[str, ...], label: str) -> list[Sentence]:
    """Return the sentences of `lead`. The cache serves all the facts of its entity."""
    name = normalize_name(label)
    return [Sentence(text, index, name) for index, text in enumerate(lead) if len(text) <= MAX_SENTENCE_LENGTH]
