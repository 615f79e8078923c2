"""Adding pages, items and RDF to an earlier graph, whose own sources are not read again.

The entities of the graph that the new sources name are staged beside them, without their facts, so that the usual join
and merge apply. Each merged entity is then combined with its earlier version.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from copy import deepcopy
from itertools import chain
from pathlib import Path

import msgspec
from msgspec.structs import replace
lazy import pyoxigraph

from acqad.kg.iris import PAGE, PREFIXES, make_entity_iri, parse_entity_id
from acqad.kg.linking.classes import get_classifier, get_name_style
from acqad.kg.linking.join import join_sources
from acqad.kg.linking.joined import JoinedRecord, JoinedSources
from acqad.kg.linking.merge import Merger
from acqad.kg.linking.revision import revise_entity
from acqad.kg.model import Entity, Fact, Schema
from acqad.kg.parsing.names import derive_label, normalize_title
from acqad.kg.sources.staged import Article, Item, SourceBatch, encode
from acqad.kg.store.database import connect_read_only
from acqad.kg.store.editor import GraphChanges
from acqad.kg.store.graph import END_ID, Graph
from acqad.kg.wikidata.items import DIED
from acqad.runtime.errors import AcqadError

_SEED_REVISION = -2
"""Marks a page or item that stands for an earlier entity. The user's RDF has -1."""


def compute_additions(graph: Graph, batches: Iterable[bytes], schema: Schema, directory: Path) -> GraphChanges:
    """Return the changes that the encoded `batches` make to `graph`. `directory` receives temporary files."""
    seeder = _Seeder(graph, schema)
    staging, articles = directory / "staging.sqlite", directory / "articles.sqlite"
    statistics = join_sources(chain(map(seeder.scan_batch, batches), seeder.iterate_seeds()), staging, articles, schema)
    del statistics.counts["articles"]
    changes = GraphChanges(statistics=statistics)
    with closing(connect_read_only(articles)) as connection:
        changes.articles = connection.execute("SELECT title, paragraphs FROM articles ORDER BY title").fetchall()
    joined = JoinedSources(staging, articles, schema)
    merger, renamed = Merger(joined, schema), dict[str, Entity]()
    for record in joined.iterate_records("", END_ID):
        earlier_versions = _find_earlier_versions(graph, record)
        has_page = bool(record.article and record.article.revision != _SEED_REVISION)
        has_item = record.node.id in seeder.wikidata_ids
        if not (has_page or has_item or joined.list_additions(record.node)):
            _mark_namesakes(changes, earlier_versions, record, merger)
            continue
        if record.item and not (has_item and record.article and record.article.template):
            record.item.classes += tuple(name for each in earlier_versions for name in each.classes)
        entity = merger.merge_entity(record)
        entity.lead = joined.read_lead(record)
        changes.refusals[entity.id] = merger.refusals.take_entity_refusals()
        for earlier in earlier_versions:
            has_infobox = has_page and bool(record.article and record.article.rows)
            revise_entity(entity, earlier, schema, has_page=has_page, has_infobox=has_infobox, has_item=has_item)
        renamed |= {each.id: entity for each in earlier_versions if (each.id, each.label) != (entity.id, entity.label)}
        changes.entities[entity.id] = entity
        if record.item and has_item:
            changes.unlisted_types[entity.id] = get_classifier(schema).select_unlisted(record.item.types)
        if record.item and record.item.english:
            changes.english_labels[entity.id] = record.item.english
    changes.entities |= {stub.id: stub for stub in merger.list_stubs() if not graph.find_entity(stub.id)}
    changes.subclass_edges = joined.hierarchy.list_edges(set(chain.from_iterable(changes.unlisted_types.values())))
    changes.removed_ids = [earlier_id for earlier_id, entity in renamed.items() if earlier_id != entity.id]
    _rename_values(graph, changes, renamed)
    statistics.add(SourceBatch(dropped=merger.refusals.counts, unknown=merger.unknown))
    return changes


class _Seeder:
    """Collects the earlier entities that new batches name, and stages them as pages and items."""

    def __init__(self, graph: Graph, schema: Schema) -> None:
        self._graph, self._schema = graph, schema
        self._ids: set[str] = set()
        self._names: set[str] = set()
        self.wikidata_ids: set[str] = set()
        """The ids of the new items, other than those of the user's RDF."""

    def scan_batch(self, data: bytes) -> bytes:
        batch = msgspec.msgpack.decode(data, type=SourceBatch)
        titles = [title for title, *_ in batch.disambiguations]
        titles += [target for _, target in batch.redirects if target]
        for title, _, item_id, *_, article in batch.pages:
            rows = msgspec.msgpack.decode(article, type=Article).rows
            self._names.update(link.title for row in rows for cell in row.cells for link in cell.links)
            self._ids.update(filter(None, [item_id]))
            titles.append(title)
        for *_, item_data in batch.items:
            item = msgspec.msgpack.decode(item_data, type=Item)
            if item.revision >= 0:
                self.wikidata_ids.add(item.id)
            values = (value.value for claims in item.claims.values() for value in (*claims.values, *claims.terms))
            self._ids.update((item.id, *values))
            titles += filter(None, (item.title, item.label))
        self._names.update(titles, filter(None, (derive_label(title, None) for title in titles)))
        return data

    def iterate_seeds(self) -> Iterator[bytes]:
        """Yield one encoded batch. It is computed on demand, after the last `scan_batch`."""
        self._names.update(entity_id.removeprefix(PAGE) for entity_id in self._ids if entity_id.startswith(PAGE))
        named = (entity for name in self._names for entity in self._graph.find_entities(normalize_title(name)))
        entities = {entity.id: entity for entity in chain(named, filter(None, map(self._graph.find_entity, self._ids)))}
        batch = SourceBatch()
        for _, entity in sorted(entities.items()):
            self._add_seed(batch, entity)
        edges = self._graph.store.quads_for_pattern(None, pyoxigraph.NamedNode(f"{PREFIXES['meta']}subclassOf"), None)
        batch.subclasses += ((_parse_node(edge.subject), _parse_node(edge.object)) for edge in edges)
        yield encode(batch)

    def _add_seed(self, batch: SourceBatch, entity: Entity) -> None:
        is_dead, is_page = DIED in entity.facts, entity.id.startswith(PAGE)
        if entity.title:
            article = Article(revision=_SEED_REVISION, lead=entity.lead)
            item_id = None if is_page else entity.id
            batch.pages.append(
                (entity.title, -1, item_id, None, None, False, entity.ended, is_dead, None, encode(article))
            )
        if entity.id not in self.wikidata_ids:
            item = Item(id=entity.id, revision=_SEED_REVISION, title=entity.title, label=entity.label)
            item.classes, item.gender, item.has_type = entity.classes, entity.gender, bool(entity.classes)
            # Rank 0 is above that of an RDF item, which may lack a name.
            batch.items.append(
                (entity.id, 0, entity.title, False, entity.label, None, entity.ended, is_dead, encode(item))
            )
        if style := get_name_style(self._schema, entity.classes):
            batch.styles.append((entity.id, style))


def _parse_node(node: object) -> str:
    return parse_entity_id(node.value) if isinstance(node, pyoxigraph.NamedNode) else ""


def _find_earlier_versions(graph: Graph, record: JoinedRecord) -> list[Entity]:
    """Return the entity of the record's page, if it had no item then, and that of its id."""
    node = record.node
    for owner in graph.find_entities(node.title) if node.title else ():
        if owner.title == node.title and owner.id not in (node.id, f"{PAGE}{node.title}"):
            raise AcqadError(
                f"the page {node.title} belongs to {owner.id} in the earlier graph and to {node.id} in the new "
                "sources; build from all the sources"
            )
    return list(filter(None, map(graph.find_entity, dict.fromkeys((f"{PAGE}{node.title}", node.id)))))


def _mark_namesakes(
    changes: GraphChanges, earlier_versions: list[Entity], record: JoinedRecord, merger: Merger
) -> None:
    """Mark the earlier entity of `record` as ambiguous, if a new page or item has its name."""
    for earlier in earlier_versions:
        if not earlier.ambiguous and not earlier.primary_topic:
            entity = deepcopy(earlier)
            merger.mark_shared_name(entity, record.node, record.name_usage)
            if entity.ambiguous or entity.primary_topic:
                changes.entities[entity.id] = entity


def _rename_values(graph: Graph, changes: GraphChanges, renamed: dict[str, Entity]) -> None:
    """Update the facts whose value has a new id or label. `renamed` is keyed by the earlier id."""

    def rename(fact: Fact) -> Fact:
        return replace(fact, value=new.id, text=new.label) if (new := renamed.get(fact.value)) else fact

    for earlier_id in renamed:
        for referrer_id in _iterate_referrers(graph, pyoxigraph.NamedNode(make_entity_iri(earlier_id))):
            if referrer_id not in changes.entities and referrer_id not in changes.removed_ids:
                changes.entities[referrer_id] = deepcopy(graph.entity(referrer_id))
    for entity in changes.entities.values() if renamed else ():
        for lists in (entity.facts, entity.terms):
            lists.update({property_id: tuple(map(rename, facts)) for property_id, facts in lists.items()})


def _iterate_referrers(graph: Graph, node: pyoxigraph.NamedNode) -> Iterator[str]:
    """Yield the ids of the entities that have `node` as a value, directly or through a statement node."""
    for quad in graph.store.quads_for_pattern(None, None, node):
        if isinstance(quad.subject, pyoxigraph.NamedNode) and not quad.predicate.value.endswith(
            ("instanceOf", "subclassOf")
        ):
            if quad.subject.value.startswith(PREFIXES["statement"]):
                yield from _iterate_referrers(graph, quad.subject)
            else:
                yield parse_entity_id(quad.subject.value)
