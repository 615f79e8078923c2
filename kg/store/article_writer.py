"""Writing the articles' file of a graph."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import IO

import msgspec

from acqad.kg.store.database import create_database

type ArticleRow = tuple[str, int, bytes]
"""A title, a rank and the encoded paragraphs. Of the rows of one title, the first with the highest rank is kept."""

_TABLE_DEFINITIONS = """
PRAGMA page_size = 8192;
PRAGMA cache_size = -65536;
CREATE TABLE articles (title TEXT UNIQUE, rank, paragraphs);
"""
_INSERT = """INSERT INTO articles (rowid, title, rank, paragraphs) VALUES (?, ?, ?, ?)
    ON CONFLICT (title) DO UPDATE SET (rowid, rank, paragraphs) = (excluded.rowid, excluded.rank, excluded.paragraphs)
    WHERE excluded.rank > rank"""


class ArticleWriter:
    """Assigns each row its rowid at once, and buffers the rows on disk, so that another thread can insert them."""

    def __init__(self, buffer_file: IO[bytes]) -> None:
        self._buffer_file, self._batch_sizes = buffer_file, list[int]()
        self.next_rowid = 1

    def add_articles(self, rows: Sequence[ArticleRow]) -> None:
        numbered_rows = [(rowid, *row) for rowid, row in enumerate(rows, self.next_rowid)]
        self._batch_sizes.append(self._buffer_file.write(msgspec.msgpack.encode(numbered_rows)))
        self.next_rowid += len(rows)

    def write_database(self, path: Path) -> int:
        """Return the number of distinct titles."""
        self._buffer_file.seek(0)
        with closing(create_database(path)) as connection, connection:
            connection.executescript(_TABLE_DEFINITIONS)
            for size in self._batch_sizes:
                connection.executemany(_INSERT, msgspec.msgpack.decode(self._buffer_file.read(size)))
            return int(connection.execute("SELECT count(*) FROM articles").fetchone()[0])
