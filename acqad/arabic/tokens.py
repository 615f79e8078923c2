"""Tokenization and light stemming."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from acqad.arabic.normalize import fold_text
from acqad.arabic.word_cache import WordCache

COMBINING_MARKS = "\u0300-\u036f\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e4\u06ea-\u06ed"
"""The body of a regular expression character class."""

_NUMBER, _LETTER = r"\d+(?:[.,٫٬]\d+)*", r"[^\W\d_]"
_WORD = re.compile(f"{_NUMBER}|{_LETTER}+")
_PUNCTUATION = {mark: marks[0] for marks in ("-–—−", "،,؛;", "([", ")]", "/\\", "%٪") for mark in marks}
_UNFOLDED_TOKEN = re.compile(
    f"{_NUMBER}|{_LETTER}(?:[{COMBINING_MARKS}\u00ad\u200c-\u200f]*{_LETTER})*[{COMBINING_MARKS}]*"
    f"|[{re.escape(''.join(_PUNCTUATION))}]"
)
_ARTICLES = ("وبال", "ولل", "وال", "بال", "كال", "فال", "لل", "ال")
_SUFFIXES = ("ها", "ان", "ات", "ون", "ين", "يه", "ه", "ي")
_MIN_STEM_LENGTH = 3

_FUNCTION_WORDS = """
في من إلى على عن مع أن إن أو أم و ما ماذا هل هو هي هم هما كم أين متى أي أيهما أيها الذي التي الذين هذا هذه ذلك تلك
فيه فيها به بها له لها منه منها إليه إليها عليه عليها كان كانت قد لا لم ثم بين كل وهو وهي وقد وفي ومن كما حيث عند
"""
STOP_WORDS = frozenset(fold_text(_FUNCTION_WORDS).split())


def tokenize(text: str) -> list[str]:
    """Return the folded words and numbers of `text`."""
    return _WORD.findall(fold_text(text))


class TokenizedText:
    """The tokens of `tokenize` and the punctuation marks ( ) ، - / %, with their offsets in the original text."""

    __slots__ = ("_chunk_ends", "_chunk_tokens", "_chunks", "tokens")

    def __init__(self, text: str) -> None:
        self._chunks = text.split(" ")
        self._chunk_tokens = list(map(_tokenize_chunk, self._chunks))
        self._chunk_ends: list[int] = []
        self.tokens = [token for tokens in self._chunk_tokens for token in tokens]

    def get_span(self, index: int) -> tuple[int, int]:
        """Return the start and end offsets of `tokens[index]`."""
        chunk_index, start, end = self._locate_token(index)
        offset = len("".join(self._chunks[:chunk_index])) + chunk_index
        return offset + start, offset + end

    def get_substring(self, start: int, end: int) -> str:
        """Return the original text of `tokens[start:end]`, which is not empty."""
        first_chunk, start_offset, end_offset = self._locate_token(start)
        if end - start == 1:
            return self._chunks[first_chunk][start_offset:end_offset]
        last_chunk, _, end_offset = self._locate_token(end - 1)
        return " ".join((*self._chunks[first_chunk:last_chunk], self._chunks[last_chunk][:end_offset]))[start_offset:]

    def _locate_token(self, index: int) -> tuple[int, int, int]:
        """Return the index of the chunk that has `tokens[index]`, and the token's offsets in that chunk."""
        ends = self._chunk_ends = self._chunk_ends or list(accumulate(map(len, self._chunk_tokens)))
        chunk_index = bisect_right(ends, index)
        chunk = self._chunks[chunk_index]
        if chunk.isalpha():
            return chunk_index, 0, len(chunk)
        _, start, end = _scan_chunk(chunk)[index - ends[chunk_index]]
        return chunk_index, start, end


def _split_chunk(chunk: str) -> tuple[str, ...]:
    if chunk.isalpha() and (word := fold_text(chunk)).isalpha():
        return (word,)
    return tuple([token for token, _, _ in _scan_chunk(chunk)])


_tokenize_chunk = WordCache(_split_chunk).__getitem__


@lru_cache(maxsize=1 << 16)
def _scan_chunk(chunk: str) -> list[tuple[str, int, int]]:
    """Return each token of a text without spaces, with its start and end offsets."""
    tokens: list[tuple[str, int, int]] = []
    for match in _UNFOLDED_TOKEN.finditer(chunk):
        folded = fold_text(match[0])
        words = [_PUNCTUATION[folded]] if folded in _PUNCTUATION else _WORD.findall(folded)
        tokens += [(word, *match.span()) for word in words]
    return tokens


@lru_cache(maxsize=1 << 18)
def stem_word(word: str) -> str:
    """Return the folded `word` without its article, conjunction and most frequent suffixes."""
    for prefix in (*_ARTICLES, "و"):
        if word.startswith(prefix) and len(word) - len(prefix) >= _MIN_STEM_LENGTH - (prefix != "و"):
            word = word.removeprefix(prefix)
            break
    for suffix in _SUFFIXES:
        if word.endswith(suffix) and len(word) - len(suffix) >= _MIN_STEM_LENGTH:
            word = word.removesuffix(suffix)
    return word


def stem_text(text: str) -> list[str]:
    """Return the stems of the content words of `text`."""
    return [stem_word(word) for word in tokenize(text) if word not in STOP_WORDS]
