"""Dataset readers, for acqad's directories and for external files in the layouts of HotpotQA and 2Wiki."""

import codecs
import gc
import io
import itertools
import mmap
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any, BinaryIO

import msgspec

from acqad.dataset.record import FORMAT, SPLITS, VERSION, DatasetManifest, Question
from acqad.dataset.upgrade import upgrade_question
from acqad.runtime.errors import AcqadError
from acqad.runtime.files import make_encoding_error, open_binary, read_manifest, translate_read_errors


class QuestionWithRawContext(Question, kw_only=True):
    """A question whose paragraphs, most of its bytes, are not decoded."""

    context: list[msgspec.Raw]  # type: ignore[assignment]


_QUESTION_DECODER = msgspec.json.Decoder(Question)
_RAW_CONTEXT_DECODER = msgspec.json.Decoder(QuestionWithRawContext)
_PARAGRAPH_DECODER = msgspec.json.Decoder(tuple[str, list[str]])
_ARRAY_DECODER = msgspec.json.Decoder(list[msgspec.Raw])
_VALUE_DECODER = msgspec.json.Decoder(msgspec.Raw)
_HEAD_BYTES = 4096
_BLOCK_BYTES = 1 << 16
MAX_CACHED_PARAGRAPHS = 50_000
_TWIN_FIELD = re.compile(rb'twin_of"\s*:\s*"')


@dataclass(frozen=True)
class DatasetFiles:
    path: Path
    manifest: DatasetManifest | None
    """None for a single file."""
    files: dict[str, Path]
    """Each split's file, train first. A single file is one split, named by its name up to the first dot."""

    def iterate_questions(self, *, contexts: bool = True) -> Iterator[tuple[str, Question]]:
        """Every question, with the name of its split. Without `contexts`, the paragraphs are left undecoded."""
        for split, path in self.files.items():
            for question in read_questions_as(path, Question if contexts else QuestionWithRawContext):
                yield split, upgrade_question(question)

    def select_splits(self, splits: list[str] | tuple[str, ...]) -> DatasetFiles:
        """Return the dataset restricted to `splits`; an empty `splits` selects all."""
        if unknown := [split for split in splits if split not in self.files]:
            raise AcqadError(f"{self.path}: no split named {unknown[0]}; it has {', '.join(self.files)}")
        files = {split: path for split, path in self.files.items() if split in splits or not splits}
        return DatasetFiles(self.path, self.manifest, files)

    def has_twins(self) -> bool:
        """Whether any question is an unanswerable twin. This reads the files, without decoding them."""
        for path in self.files.values():
            with translate_read_errors(path), open_binary(path) as file:
                while block := file.read(_BLOCK_BYTES) + file.readline():
                    if b'twin_of"' in block and _TWIN_FIELD.search(block):
                        return True
        return False


@contextmanager
def pause_garbage_collection() -> Iterator[None]:
    """Disable the cycle collector, which takes up to a third of a pass over questions. They contain no cycles."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def open_dataset(path: Path) -> DatasetFiles:
    """Open a dataset directory, or a single file of questions."""
    if path.is_file():
        return DatasetFiles(path, None, {path.name.split(".")[0] or "data": path})
    manifest = read_manifest(path, FORMAT, VERSION, DatasetManifest)
    files: dict[str, Path] = {}
    for split in SPLITS:
        file = path / f"{split}.json"
        if file.is_file():
            files[split] = file
        elif manifest.counts.get(split):
            raise AcqadError(f"{path}: {file.name} is missing")
    return DatasetFiles(path, manifest, files)


def read_questions(path: Path) -> Iterator[Question]:
    """The questions of a JSON array or JSON Lines file, one at a time, upgraded to the current record."""
    return map(upgrade_question, read_questions_as(path, Question))


def read_questions_as[T](path: Path, record_type: type[T]) -> Iterator[T]:
    """Decode each question as `record_type`, a struct with a subset of the fields. Omitting `context` is faster."""
    decoder = msgspec.json.Decoder(record_type)
    return decode_items(path, read_items(path), partial(_decode_item, decoder))


def decode_items[T](
    path: Path, items: Iterable[bytes], decode: Callable[[bytes, int], T], first_number: int = 1
) -> Iterator[T]:
    """Call `decode` with each of the `items` of `path` and its number. Raise AcqadError at an invalid item."""
    for number, item in enumerate(items, first_number):
        try:
            yield decode(item, number)
        except msgspec.DecodeError as error:
            raise AcqadError(f"{path}: item {number} is not a question in HotpotQA's layout: {error}") from None
        except UnicodeDecodeError:
            raise make_encoding_error(path) from None


def read_items(path: Path) -> Iterator[bytes]:
    """Yield the undecoded items of `path`, so that the caller can continue after an invalid one."""
    return map(itemgetter(0), read_items_with_offsets(path))


def read_items_with_offsets(path: Path) -> Iterator[tuple[bytes, int | None]]:
    """As `read_items`, with each item's byte offset. It is None unless the item is a line of an uncompressed file."""
    with translate_read_errors(path), open_binary(path) as file:
        head = file.read(_HEAD_BYTES)
        start = len(codecs.BOM_UTF8) if head.startswith(codecs.BOM_UTF8) else 0
        first_character = codecs.utf_8_decode(head[start:])[0].lstrip()[:1]
        file.seek(start)
        try:
            match first_character:
                case "[":
                    yield from _read_array_items(file, start)
                case "{":
                    yield from (pair for pair in _read_lines(file) if not pair[0].isspace())
                case _:
                    raise AcqadError(
                        f"{path}: {'not a JSON list of questions' if first_character else 'the file is empty'}"
                    )
        except RecursionError:
            raise AcqadError(f"{path}: its JSON is nested too deeply") from None


def _read_lines(file: BinaryIO) -> Iterator[tuple[bytes, int | None]]:
    offset, is_uncompressed = file.tell(), _is_uncompressed(file)
    for line in file:
        yield line, offset if is_uncompressed else None
        offset += len(line)


def _is_uncompressed(file: BinaryIO) -> bool:
    return isinstance(getattr(file, "raw", None), io.FileIO)


def _read_array_items(file: BinaryIO, start: int) -> Iterator[tuple[bytes, int | None]]:
    yielded_count = 0
    if file.readline(_HEAD_BYTES).strip() == b"[":
        # Fast path for one item per line. The first line that differs falls back to parsing the whole file.
        for line, offset in _read_lines(file):
            if line.endswith(b",\n"):
                item, is_last = line[:-2], False
            else:
                line = line.rstrip()
                item, is_last = line.removesuffix(b","), not line.endswith(b",")
            try:
                _VALUE_DECODER.decode(item)
            except msgspec.DecodeError, ValueError:
                break
            if is_last and file.read(_HEAD_BYTES).strip() + file.read(1) != b"]":
                break
            yield item, offset
            if is_last:
                return
            yielded_count += 1
    file.seek(0)
    content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if _is_uncompressed(file) else file.read()
    for raw_item in itertools.islice(_ARRAY_DECODER.decode(memoryview(content)[start:]), yielded_count, None):
        yield bytes(raw_item), None


def decode_question(item: bytes, number: int) -> Question:
    """An item as a question; `number` is its id where it has none. Raises msgspec.DecodeError."""
    return upgrade_question(_decode_item(_QUESTION_DECODER, item, number))


class CachingDecoder[P]:
    """Decodes questions, and calls `build_paragraph` once for each distinct title and sentences."""

    def __init__(self, build_paragraph: Callable[[str, list[str]], P]) -> None:
        self._build_paragraph = build_paragraph
        self._paragraphs_by_hash: dict[int, P] = {}
        """Keyed by the 64-bit hash of the JSON. Comparing the JSON too would cost several cache misses."""

    def _add_paragraph(self, content: bytes) -> P:
        if len(self._paragraphs_by_hash) >= MAX_CACHED_PARAGRAPHS:
            self._paragraphs_by_hash.clear()
        paragraph = self._paragraphs_by_hash[hash(content)] = self._build_paragraph(*_PARAGRAPH_DECODER.decode(content))
        return paragraph

    def decode(self, item: bytes, number: int) -> tuple[Question, list[P]]:
        """As `decode_question`, but return the paragraphs beside the question, whose `context` is left empty."""
        question: Question
        get_paragraph = self._paragraphs_by_hash.get
        try:
            question = raw_question = _RAW_CONTEXT_DECODER.decode(item)
            paragraphs = [
                get_paragraph(hash(content)) or self._add_paragraph(content)
                for content in map(bytes, raw_question.context)
            ]
        except msgspec.DecodeError, UnicodeDecodeError, RecursionError:
            question = decode_question(item, number)
            paragraphs = list(itertools.starmap(self._build_paragraph, question.context))
        question.context = []
        return upgrade_question(question), paragraphs


def _decode_item[T](decoder: msgspec.json.Decoder[T], item: bytes, number: int) -> T:
    try:
        try:
            return decoder.decode(item)
        except msgspec.ValidationError:
            fields = _convert_to_hotpot_layout(msgspec.json.decode(item, type=dict), number)
            return decoder.decode(msgspec.json.encode(fields))
    except RecursionError:
        raise msgspec.DecodeError("JSON is nested too deeply") from None


def _convert_to_hotpot_layout(item: dict[str, Any], number: int) -> dict[str, Any]:
    """Convert the Hugging Face layout, and add defaults for the fields that test sets omit."""
    item = {key: value for key, value in item.items() if value is not None}
    for key, value_key in (("supporting_facts", "sent_id"), ("context", "sentences")):
        match item.get(key):
            case {"title": list(titles), **rest} if isinstance(values := rest.get(value_key), list):
                item[key] = list(itertools.zip_longest(titles, values))
    identifier = item.get("_id", item.get("id", number))
    item["_id"] = str(identifier) if isinstance(identifier, int) else identifier
    if "answer" not in item and "supporting_facts" not in item:
        item |= {"answer": "", "supporting_facts": []}
    return {"type": ""} | item
