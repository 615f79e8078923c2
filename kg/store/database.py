"""Connections to the SQLite files of a graph and of an unfinished build."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

from acqad.runtime.errors import AcqadError

STORE, ENTITIES, ARTICLES = "store", "entities.sqlite", "articles.sqlite"
_MAPPED_ARTICLE_BYTES = 256 << 20


class GraphDatabase:
    """Read-only queries on the tables of ENTITIES and ARTICLES. The first query opens both files."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._connections: dict[str, sqlite3.Connection] = {}

    def close(self) -> None:
        while self._connections:
            self._connections.popitem()[1].close()

    def fetch_rows(self, file_name: str, query: str, *values: str | int | None) -> Iterator[Any]:
        try:
            if file_name not in self._connections:
                self._connections[file_name] = connect_read_only(self.directory / file_name)
                if file_name == ENTITIES:
                    attach_articles(self._connections[file_name], self.directory / ARTICLES)
            yield from self._connections[file_name].execute(query, values)
        except sqlite3.DatabaseError as error:
            raise make_corruption_error(self.directory / file_name, error) from None

    def map_articles(self) -> None:
        list(self.fetch_rows(ENTITIES, f"PRAGMA articles.mmap_size = {_MAPPED_ARTICLE_BYTES}"))

    def has_table(self, table_name: str) -> bool:
        return any(self.fetch_rows(ENTITIES, "SELECT 1 FROM sqlite_master WHERE name = ?", table_name))


def make_corruption_error(path: Path, error: Exception) -> AcqadError:
    return AcqadError(f"{path}: {error}; build the graph again")


def _make_uri(path: Path) -> str:
    # SQLite refuses what Path.as_uri() gives for a Windows network path, which has a host.
    return f"file:{quote(bytes(path.resolve()))}?immutable=1"


class _SelfClosingConnection(sqlite3.Connection):
    def __del__(self) -> None:
        # A connection that failed to open cannot be closed.
        with suppress(sqlite3.ProgrammingError):
            self.close()


def connect_read_only(path: Path) -> sqlite3.Connection:
    """Open a finished SQLite file without locks. It closes with its last reference."""
    return sqlite3.connect(_make_uri(path), uri=True, check_same_thread=False, factory=_SelfClosingConnection)


def attach_articles(read_only_connection: sqlite3.Connection, path: Path) -> None:
    read_only_connection.execute("ATTACH ? AS articles", (_make_uri(path),))


def create_database(path: Path) -> sqlite3.Connection:
    """Create a database without a journal: it is written once, and discarded on failure."""
    path.unlink(missing_ok=True)
    connection = sqlite3.connect(path)
    connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
    return connection
