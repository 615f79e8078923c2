"""Splitting prose into sentences."""

import re
from functools import lru_cache

from acqad.arabic.normalize import strip_diacritics, strip_title_suffix

_PUNCTUATION = re.compile(
    r"""[()\[\]«»“”"\n.!?؟…]"""  # A leading character class makes the search fast.
    r"""(?:(?<![.!?؟…])|["»”]?(?=\s)|(?<=[ء-ي]{3}\.)(?=[ء-ي]{3}))"""
)
_OPENER_BY_CLOSER = {")": "(", "]": "[", "»": "«", "”": "“", '"': '"'}
_MAX_LIST_MARKER_LENGTH = 3
"""Up to this many characters before a period are a list marker or a code, not a sentence."""
_MAX_BRACKET_LENGTH = 400
"""A bracket that stays open for more characters than this is treated as unclosed."""

# Latin letters as Arabic spells them in names (جون إف. كينيدي), and common abbreviations.
_ABBREVIATIONS = (
    "إيه|بي|سي|دي|إي|إف|اف|جي|إتش|اتش|آي|جيه|كي|كيه|إل|إم|إن|أو|كيو|آر|ار|إس|اس|تي|يو|دبليو|إكس|واي|"
    "Mr|Mrs|Ms|Dr|St|Jr|Sr|Prof|Mt|No|vs|ca|Bros|Inc|Co|Ltd"
)
_INITIAL = re.compile(rf"(?:^|[\s.(«\"])(?:[وب]?(?:{_ABBREVIATIONS})|[^\W\d_]|ود)$")
# After a number, one letter is a unit or an era, and its dot may well end the sentence: عام 1962 م.
_AFTER_NUMBER = re.compile(r"\d ?(?:[مهغ]|ق ?\.? ?[مه]|ب\. ?م)$")
_ERA = re.compile(r"[قب]\. ?[مه]$")
_CONTINUATION = re.compile(r"\s*(?:[،,؛:)\-–—/]|(?:إلى|حتى|أو)\s)")
_IGNORED_IN_TITLE = frozenset((" ", *map(chr, range(0x064B, 0x0653))))
_TERMINATOR = re.compile("[.!?؟…]")
# The text after a title that ends with ! or ؟.
_TITLE_CONTINUATION = re.compile(
    r"\s*(?:\(|(?:هو |هي )?(?:رواية|فيلم|فلم|كتاب|مسلسل|مسرحية|أغنية|ألبوم|برنامج|شركة) |(?:عام|سنة) \d)"
)
_SENTENCE_START = re.compile(r"\s*[وف]?(?:هو|هي|قد|كان|كانت|[يت]ُ?(?:عد|عتبر|قع|بلغ))\b")


def split_sentences(text: str, title: str = "") -> list[str]:
    """Return the text of each sentence that `find_sentence_spans` finds."""
    return [text[start:end] for start, end in find_sentence_spans(text, title)]


def find_sentence_spans(text: str, title: str = "") -> list[tuple[int, int]]:
    """Return the start and end offset of each sentence of `text`, without the whitespace around it.

    None ends at a decimal point or an initial, inside brackets or quotation marks, or at the punctuation of `title`.
    """
    has_one_sentence = text.find(".") in (-1, len(text) - 1) and not _has_other_terminator(text)
    spans, start = [], 0
    for end in (len(text),) if has_one_sentence else (*_find_sentence_ends(text, title), len(text)):
        if sentence := text[start:end].lstrip():
            start = end - len(sentence)
            spans.append((start, start + len(sentence.rstrip())))
        start = end
    return spans


def _find_sentence_ends(text: str, title: str) -> list[int]:
    title_spans = _find_title_spans(text, title) if _TERMINATOR.search(title) else []
    ends: list[int] = []
    open_brackets: list[tuple[str, int]] = []
    for mark in _PUNCTUATION.finditer(text):
        character, index = mark[0], mark.start()
        if title_spans and character[0] in ".!?؟…" and any(index in span for span in title_spans):
            continue
        if character == "\n":
            open_brackets.clear()
            ends.append(index)
            continue
        if open_brackets and index - open_brackets[0][1] > _MAX_BRACKET_LENGTH:
            open_brackets.clear()
        if open_brackets and open_brackets[-1][0] == _OPENER_BY_CLOSER.get(character[-1]):
            start = open_brackets.pop()[1]
            while ends and ends[-1] > start:
                ends.pop()
        elif character in '([«“"':
            open_brackets.append((character, index))
        if (
            character[0] in ".!?؟…"
            and index - (ends[-1] if ends else 0) > _MAX_LIST_MARKER_LENGTH
            and _ends_sentence(text, mark)
        ):
            ends.append(mark.end())
    return ends


def _has_other_terminator(text: str) -> bool:
    return "\n" in text or "!" in text or "?" in text or "؟" in text or "…" in text


def _find_title_spans(text: str, title: str) -> list[range]:
    """Find `title` in `text`, with any diacritics and spacing."""
    characters = "".join(strip_diacritics(strip_title_suffix(title)).split())
    # Compiling a pattern for each title would take ten times as long.
    offsets = [offset for offset, character in enumerate(text) if character not in _IGNORED_IN_TITLE]
    compact_text, spans, end = "".join(map(text.__getitem__, offsets)), [], 0
    while characters and (start := compact_text.find(characters, end)) >= 0:
        end = start + len(characters)
        spans.append(range(offsets[start], offsets[end - 1] + 1))
    return spans


def _ends_sentence(text: str, mark: re.Match[str]) -> bool:
    if _CONTINUATION.match(text, mark.end()):
        return False
    if mark[0] in "!?؟" and _TITLE_CONTINUATION.match(text, mark.end()):
        return False
    if mark[0] != "." or text.endswith(".", 0, mark.start()):
        return True
    before = text[max(0, mark.start() - 12) : mark.start()]
    if before.endswith(("م", "ه")) and _ERA.search(before):
        return bool(_SENTENCE_START.match(text, mark.end()))
    return not _is_initial(before.rpartition(" ")[2]) or bool(_AFTER_NUMBER.search(before))


@lru_cache(maxsize=1 << 15)
def _is_initial(word: str) -> bool:
    return bool(_INITIAL.search(word))
