"""Names whose spelling or wording is too doubtful for a question to state."""

import re
from difflib import get_close_matches
from functools import lru_cache

from acqad.arabic.normalize import fold_text
from acqad.arabic.tokens import tokenize
from acqad.kg.model import Entity
from acqad.queries.frames import load_frames

MIN_VARIANT_SIMILARITY = 0.75
"""The `difflib` ratio from which a word of a lead counts as another spelling of a word of the name."""
MAX_OPENING_LENGTH = 80

_MISSING_HAMZA = (
    r"^(?:ال)?ا(?!ل|بنة?$|مر[ؤئأ]|(?:[^اوي]ت[^اوي]|(?:ن|ست)[^اوي]{2}|زده)ا[^اوي]$)\w\w"
    r"|^ال(?:ي?كس(?:ا?ند|ي|$)|ي[سخ]اندر|بي?رت[وي]?$|ف(?:ريدو|ارو|ونسو)|يزاب|ياس$|يوت$|[اي]ن$)"
)
"""Only the article, a few nouns and the verbal nouns of forms VII, VIII and X start with a bare alef."""
_LETTER_BY_LETTER = r"سش|سز|كخ|ستش|\w\w[اي]وكس$|\wكيو(?:[يس]\w|س$)|تياو"
"""What transliterating each letter makes of sch, sz, ch, -aux, -que and -teau."""
_MAQSURA_FOR_YA = r"^(?!ال|مصطف|مجتب|مرتض|موسى|عيسى|ليلى|مولى|[أا]ولى)(?:\w{4,}|\w[اوي]\w)ى$"
_MISSPELT_WORD = re.compile(f"{_MISSING_HAMZA}|{_LETTER_BY_LETTER}|{_MAQSURA_FOR_YA}")
_MISSPELT_LOANWORD = re.compile(r"\bا[وي]|\b\wى\b")
_FRAGMENT = re.compile(r"(?!بك|طه)[^\W\dاأإآويىة]{2}")
"""Two consonants at the end of a long name are the start of a surname that was cut off."""


def is_misspelt(entity: Entity) -> bool:
    """Return whether a person's or a settlement's name breaks a rule of spelling, or its lead spells it otherwise."""
    words = entity.label.split(" ")
    if any(map(_is_misspelt_word, words)) or (len(words) > 2 and _FRAGMENT.fullmatch(words[-1])):
        return True
    if not entity.lead or entity.label in entity.lead[0]:
        return False
    opening, joined_lead = tokenize(entity.lead[0][:MAX_OPENING_LENGTH]), fold_text(entity.lead[0]).replace(" ", "")
    missing_words = (word for word in tokenize(entity.label) if word not in joined_lead)
    return any(get_close_matches(word, opening, 1, MIN_VARIANT_SIMILARITY) for word in missing_words)


@lru_cache(1 << 16)
def _is_misspelt_word(word: str) -> bool:
    return bool(_MISSPELT_WORD.search(word))


def has_misspelt_loanword(label: str) -> bool:
    """Return whether `label` has a word such as اوريغون or سى. The other rules would refuse common nouns."""
    return bool(_MISSPELT_LOANWORD.search(label))


def is_generic_name(label: str) -> bool:
    """Return whether `label` is one noun with words that fit its like in any country: القلعة الملكية, ملعب الجيش."""
    _, *words = label.split(" ")
    generic_words = load_frames().generic_words
    return bool(words) and all(word in generic_words or word.removesuffix("ة") in generic_words for word in words)
