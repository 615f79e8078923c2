"""Joining pages to items, by item id, sitelink and redirect and never by label. It works on disk, in SQLite."""

import sqlite3
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryFile

import msgspec

from acqad.arabic.normalize import fold_text
from acqad.kg.linking.classes import get_name_style
from acqad.kg.linking.hierarchy import TypeHierarchy
from acqad.kg.linking.labels import is_underspecified
from acqad.kg.model import Schema
from acqad.kg.parsing.names import derive_label
from acqad.kg.sources.staged import BuildStatistics, SourceBatch
from acqad.kg.store.article_writer import ArticleWriter
from acqad.kg.store.database import create_database

_TABLE_DEFINITIONS = """
PRAGMA page_size = 16384;
PRAGMA cache_size = -196608;
PRAGMA threads = 2;
CREATE TABLE items (id TEXT UNIQUE, rank, title TEXT, is_redirect, label, key, ended, dead, data);
CREATE TABLE pages (title TEXT UNIQUE, rank, item TEXT, label, key, underspecified, ended, dead, article, data);
CREATE TABLE redirects (title TEXT PRIMARY KEY, target TEXT) WITHOUT ROWID;
CREATE TABLE disambiguations (title TEXT PRIMARY KEY, key TEXT, has_no_primary_topic) WITHOUT ROWID;
CREATE TABLE merged (id TEXT PRIMARY KEY, target TEXT) WITHOUT ROWID;
CREATE TABLE additions (id TEXT, data);
CREATE INDEX additions_by_id ON additions (id);
CREATE TABLE styles (id TEXT PRIMARY KEY, style) WITHOUT ROWID;
CREATE TABLE aliases (key TEXT, id TEXT);
CREATE TABLE implied (id TEXT, type TEXT, PRIMARY KEY (id, type)) WITHOUT ROWID;
CREATE TABLE subclasses (id TEXT, parent TEXT, PRIMARY KEY (id, parent)) WITHOUT ROWID;
CREATE TABLE unclassified (id TEXT, types TEXT);
"""
_INSERTS = {
    "items": """INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET (rank, title, is_redirect, label, key, ended, dead, data) = (
            excluded.rank, excluded.title, excluded.is_redirect, excluded.label, excluded.key, excluded.ended,
            excluded.dead, excluded.data)
        WHERE (excluded.rank, length(excluded.data)) > (rank, length(data))""",
    "pages": """INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ? + {first_article_rowid}, ?)
        ON CONFLICT DO UPDATE SET (rank, item, ended, dead, article, data)
        = (excluded.rank, coalesce(excluded.item, item), excluded.ended, excluded.dead, excluded.article, excluded.data)
        WHERE excluded.rank > rank""",
    "redirects": "INSERT OR IGNORE INTO redirects VALUES (?, ?)",
    "disambiguations": "INSERT OR IGNORE INTO disambiguations VALUES (?, ?, ?)",
    "merged": "INSERT OR IGNORE INTO merged VALUES (?, ?)",
    "additions": "INSERT INTO additions VALUES (?, ?)",
    "styles": "INSERT OR IGNORE INTO styles VALUES (?, ?)",
    "aliases": "INSERT INTO aliases VALUES (?, ?)",
    "implied": "INSERT OR IGNORE INTO implied VALUES (?, ?)",
    "subclasses": "INSERT OR IGNORE INTO subclasses VALUES (?, ?)",
    "unclassified": "INSERT INTO unclassified VALUES (?, ?)",
}
_JOIN = """
DELETE FROM items WHERE id IN (SELECT id FROM merged WHERE target IN (SELECT id FROM items));

-- Assign titles to items one to one, in descending order of evidence strength.
CREATE TABLE owners (title TEXT PRIMARY KEY, id TEXT UNIQUE) WITHOUT ROWID;
INSERT OR IGNORE INTO owners SELECT title, coalesce(merged.target, item) FROM pages
    LEFT JOIN merged ON merged.id = item WHERE item NOT NULL ORDER BY rank DESC, title;
CREATE TEMP TABLE sitelinks AS SELECT title, id, rank, is_redirect FROM items
    WHERE title NOT NULL AND id NOT GLOB 'page:*' GROUP BY title, rank HAVING count(*) = 1;
INSERT OR IGNORE INTO owners SELECT title, id FROM sitelinks
    WHERE title NOT IN (SELECT title FROM redirects) OR title IN (SELECT title FROM pages) ORDER BY title, rank DESC;
-- A sitelink to a redirect, without the badge that would mark it, is to a page that has moved since.
INSERT OR IGNORE INTO owners SELECT target, min(id) FROM sitelinks JOIN redirects USING (title)
    WHERE target NOT NULL AND NOT is_redirect AND target NOT IN (SELECT title FROM redirects)
    GROUP BY target HAVING count(*) = 1;
-- Any other redirect that has its own item is about another subject than its target, and links to it end there.
INSERT OR IGNORE INTO owners SELECT title, id FROM sitelinks JOIN redirects USING (title)
    WHERE title NOT IN (SELECT title FROM disambiguations) ORDER BY title, rank DESC;
INSERT OR IGNORE INTO owners SELECT coalesce(title, (SELECT title FROM pages WHERE title = substr(id, 6))), id
    FROM items WHERE id GLOB 'page:*';
DELETE FROM items WHERE id GLOB 'page:*' AND id NOT IN (SELECT id FROM owners);

-- `label` is NULL if it equals `title`. `page` is the page's rowid or, if it is short, its data, which saves a look-up.
CREATE TABLE nodes (id TEXT PRIMARY KEY, title TEXT, label, key TEXT, underspecified, ended, dead, item, page, article)
    WITHOUT ROWID;
INSERT INTO nodes SELECT id, owners.title, iif(owners.title ISNULL, items.label, pages.label),
        iif(owners.title ISNULL OR owners.title = items.label, items.key, pages.key), pages.underspecified IS TRUE,
        items.ended IS TRUE OR pages.ended IS TRUE, items.dead IS TRUE OR pages.dead IS TRUE, items.rowid,
        iif(length(pages.data) < 64, pages.data, pages.rowid), pages.article
    FROM (SELECT id FROM items UNION SELECT id FROM owners ORDER BY id) AS ids
    LEFT JOIN owners USING (id) LEFT JOIN items USING (id) LEFT JOIN pages ON pages.title = owners.title;
INSERT INTO nodes SELECT 'page:' || title, title, label, key, underspecified, ended, dead, NULL,
        iif(length(data) < 64, data, rowid), article
    FROM pages WHERE title NOT IN (SELECT title FROM owners) ORDER BY title;

-- The workers have derived most labels. The others depend on a class, or on both the page and the item.
CREATE TEMP TABLE definite (id TEXT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO definite SELECT id FROM styles WHERE style = 'definite';
WITH unnamed AS MATERIALIZED (
    SELECT id, title, (SELECT label FROM items WHERE items.rowid = item) AS stated,
        (SELECT min(style) FROM styles WHERE styles.id IN (nodes.id, 'page:' || title)) AS style
    FROM nodes WHERE key ISNULL OR id IN definite OR 'page:' || title IN definite
), named AS MATERIALIZED (
    SELECT id, coalesce(title, stated) AS name, derive_label(title, stated, style) AS label, style FROM unnamed
)
UPDATE nodes SET label = named.label, key = iif(named.label NOT NULL, fold(named.label), NULL),
    underspecified = iif(named.label NOT NULL, is_underspecified(name, named.label, style), FALSE)
    FROM named WHERE nodes.id = named.id;

CREATE INDEX nodes_by_key ON nodes (key);
CREATE INDEX aliases_by_key ON aliases (key, id);
CREATE TABLE shared_names (key TEXT PRIMARY KEY, has_namesake, has_no_primary_topic) WITHOUT ROWID;
INSERT INTO shared_names SELECT key, max(has_namesake), max(has_no_primary_topic) FROM (
    SELECT key, FALSE AS has_namesake, has_no_primary_topic FROM disambiguations
    UNION ALL SELECT key, TRUE, NULL FROM nodes WHERE key NOT NULL GROUP BY key HAVING count(*) > 1
) GROUP BY key;
"""


def join_sources(batches: Iterator[bytes], staging: Path, articles: Path, schema: Schema) -> BuildStatistics:
    """Write the joined sources to `staging`, and their paragraphs to `articles`."""
    statistics, decode = BuildStatistics(), msgspec.msgpack.Decoder(SourceBatch).decode
    with (
        closing(create_database(staging)) as connection,
        TemporaryFile(dir=staging.parent) as buffer_file,
        ThreadPoolExecutor(1) as executor,
    ):
        connection.executescript(_TABLE_DEFINITIONS)
        article_writer = ArticleWriter(buffer_file)
        for batch in map(decode, batches):
            for table, statement in _INSERTS.items():
                rows = getattr(batch, table)
                connection.executemany(statement.format(first_article_rowid=article_writer.next_rowid), rows)
            article_writer.add_articles(batch.articles)
            statistics.add(batch)
        # The join needs only one core.
        article_count = executor.submit(article_writer.write_database, articles)
        _insert_inherited_styles(connection, schema)
        connection.create_function("derive_label", 3, derive_label, deterministic=True)
        connection.create_function("is_underspecified", 3, is_underspecified, deterministic=True)
        connection.create_function("fold", 1, fold_text, deterministic=True)
        connection.executescript(_JOIN)
        statistics.counts["articles"] = article_count.result()
        (statistics.dropped["entity: no Arabic name"],) = connection.execute(
            "SELECT count(*) FROM nodes WHERE key ISNULL"
        ).fetchone()
    return statistics


def open_hierarchy(connection: sqlite3.Connection, schema: Schema) -> TypeHierarchy:
    query = "SELECT parent FROM subclasses WHERE id = ? ORDER BY parent"
    return TypeHierarchy(schema, lambda type_id: [parent for (parent,) in connection.execute(query, (type_id,))])


def _insert_inherited_styles(connection: sqlite3.Connection, schema: Schema) -> None:
    """Add the name style of each item whose class depends on the subclass hierarchy, which no one shard holds."""
    hierarchy = open_hierarchy(connection, schema)
    styles = [
        (item_id, style)
        for item_id, types in connection.execute("SELECT id, types FROM unclassified")
        if (style := get_name_style(schema, hierarchy.classify((), tuple(types.split()), ended=False)))
    ]
    connection.executemany(_INSERTS["styles"], styles)
