"""The stored form of an article's paragraphs, and of a lead as spans of the first paragraph."""

from codecs import charmap_decode, charmap_encode
from collections.abc import Sequence
from encodings import cp1256
from itertools import batched

import msgspec

type Spans = tuple[int, ...]
"""The start and end offset of each sentence, flattened."""

_encode, _decode = msgspec.msgpack.Encoder().encode, msgspec.msgpack.Decoder().decode


def encode_paragraphs(paragraphs: Sequence[str]) -> bytes:
    return _encode([*map(_compact_text, paragraphs)])


def _compact_text(text: str) -> bytes | str:
    """Windows-1256 has one byte for each Arabic letter, where UTF-8 takes two. Other text is stored as UTF-8."""
    try:
        return charmap_encode(text, "strict", cp1256.encoding_table)[0]
    except UnicodeEncodeError:
        return text


def _expand_text(text: bytes | str) -> str:
    return text if isinstance(text, str) else charmap_decode(text, "strict", cp1256.decoding_table)[0]


def decode_paragraphs(data: bytes) -> tuple[str, ...]:
    return tuple(map(_expand_text, _decode(data)))


def decode_lead(spans: Spans, paragraphs: bytes) -> tuple[str, ...]:
    paragraph = _expand_text(_decode(paragraphs)[0])
    if len(spans) == 2:
        return (paragraph[spans[0] : spans[1]],)
    return tuple([paragraph[start:end] for start, end in batched(spans, 2, strict=True)])
