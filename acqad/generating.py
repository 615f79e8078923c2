"""The run of `generate`: opening its inputs, running the pipeline, and writing the manifest."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, nullcontext
from pathlib import Path

import msgspec
lazy import pandas as pd

from acqad.dataset.record import DISJOINT_INPUT, FORMAT, SPLITS, DatasetManifest, DistinctCounts
from acqad.generators.original_run import OriginalRun
from acqad.generators.settings import Settings
from acqad.generators.worker_setup import prepare_worker
from acqad.runtime.checkpoints import open_checkpoint_directory
from acqad.runtime.errors import AcqadError
from acqad.runtime.files import (
    check_replaceable,
    hash_file,
    write_directory_atomically,
    write_file_atomically,
    write_manifest,
)
from acqad.runtime.fingerprint import compute_code_fingerprint
from acqad.runtime.progress import log_message, show_progress
from acqad.runtime.version import __version__
from acqad.runtime.workers import open_worker_pool
lazy from acqad.dataset.reader import pause_garbage_collection
lazy from acqad.generators.anchor_filter import save_anchor_mask
lazy from acqad.generators.index.tables import DIRECTORY_NAME, make_pair_keys
lazy from acqad.generators.job import Workspace, open_workspace, start_job
lazy from acqad.generators.pipeline import Pipeline
lazy from acqad.generators.rejections import RejectionCounts
lazy from acqad.generators.rejects_file import is_rejects_file, open_rejects_writer
lazy from acqad.generators.review import Review
lazy from acqad.generators.shortfall import describe_limiting_settings
lazy from acqad.graphs import open_checked_graph
lazy from acqad.kg.store.graph import Graph
lazy from acqad.queries import frames
lazy from acqad.queries.hop_type import HopType, find_hop_type_files
lazy from acqad.queries.hop_type_cache import HopTypeCache
lazy from acqad.queries.lexicon import Lexicon

QUESTIONS_PER_FURTHER_WORKER = 1000
"""By default, a run starts no more workers than would have work left once they are ready."""
MIN_SIZE_FOR_HUGE_PAGES = 10_000


def generate(
    out: Path,
    settings: Settings | OriginalRun,
    *,
    graph: Path | None = None,
    queries: Path | None = None,
    exclude: Iterable[Path] = (),
    reviewed: Iterable[Path] = (),
    disjoint_from: Iterable[Path] = (),
    rejects: Path | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> DatasetManifest:
    """Write a dataset to `out`. With an `OriginalRun` as `settings`, refuse any input that differs from that run's."""
    check_replaceable(out, FORMAT)
    if rejects and rejects.resolve().is_relative_to(out.resolve()):
        raise AcqadError(f"{rejects}: is inside {out}, which this run replaces; choose another --rejects")
    original_run = None
    if isinstance(settings, OriginalRun):
        original_run, settings = settings, settings.settings
        exclude = list(exclude) or original_run.list_marks_files()
    disjoint_from = list(disjoint_from) or list(map(Path, settings.disjoint_from))
    with ExitStack() as outputs, ExitStack() as pool_stack:
        # The workers start while this process imports the generator and opens the inputs.
        pool = pool_stack.enter_context(
            open_worker_pool(workers, scheduler, uses_huge_pages=settings.size >= MIN_SIZE_FOR_HUGE_PAGES)
        )
        pool.start_with_caller(prepare_worker, 1 + settings.size // QUESTIONS_PER_FURTHER_WORKER)
        lexicon, review = Lexicon(queries), Review(list(exclude), list(reviewed), disjoint_from, out)
        find_hop_type_files(queries, settings.weights)
        paths = find_hop_type_files(queries, settings.only)
        opened_graph = outputs.enter_context(open_checked_graph(lexicon, graph))
        inputs = {"graph": opened_graph.manifest.digest, "lexicon": _hash_files([*lexicon.files, frames.PATH])}
        inputs |= review.hash_inputs() | {path.name: hash_file(path) for path in paths}
        if original_run:
            original_run.check_inputs(inputs)
        hop_types = HopTypeCache(lexicon, opened_graph.path / DIRECTORY_NAME).load(paths)
        rejects_path = outputs.enter_context(write_file_atomically(rejects, is_rejects_file)) if rejects else None
        with (
            open_checkpoint_directory(out, repr((inputs, settings))) as work_directory,
            start_job(opened_graph, lexicon, settings, work_directory, workers) as job,
            write_directory_atomically(out, FORMAT, work_directory) as output_directory,
            pause_garbage_collection(),
        ):
            workspace = open_workspace(job)
            anchor_count = None if settings.anchor_filter is None else save_anchor_mask(workspace)
            exclusions = review.resolve_exclusions(workspace)
            with (
                pool_stack,
                open_rejects_writer(workspace, rejects_path) if rejects_path else nullcontext() as rejects_writer,
                show_progress("Generating", settings.size) as advance,
            ):
                pipeline = Pipeline(job, settings, hop_types, exclusions, pool, rejects_writer)
                items = pipeline.run(output_directory, advance)
            rejections = pipeline.rejections
            missing_count = settings.size - len(items)
            limits = describe_limiting_settings(settings, hop_types, rejections, missing_count, anchor_count)
            if items.empty:
                cause = _explain_empty_result(opened_graph, settings, hop_types, rejections, limits)
                raise AcqadError(f"{graph or 'the starter wiki'}: no question could be made, as {cause}")
            review.write_marks(output_directory)
            manifest = _make_manifest(workspace, inputs, items, pipeline.anchors, rejections)
            write_manifest(output_directory, manifest)
    if pipeline.resumed_part_count:
        log_message(f"Resumed an unfinished run, and reused {pipeline.resumed_part_count:,} finished parts.")
    _report_shortfall(settings, items, limits)
    if settings.counterfactual:
        reasons = ", ".join(f"{code} {count:,}" for code, count in manifest.not_copied.items())
        copy_count = len(items) - sum(manifest.not_copied.values())
        log_message(
            f"{copy_count:,} of {len(items):,} questions have a counterfactual copy. Not copied: {reasons or 0}."
        )
    review.log_outcome(rejections, pipeline.matched_ids)
    for hop_type in hop_types:
        is_unused = settings.is_selected(hop_type) and hop_type.name not in manifest.hop_types
        if is_unused and Path(hop_type.path).parent == queries:
            log_message(f"Your hop type {hop_type.name} gave no question; try it with `acqad queries preview`.")
    return manifest


def _make_manifest(
    workspace: Workspace,
    inputs: dict[str, str],
    items: pd.DataFrame,
    anchors: list[set[str]],
    rejections: RejectionCounts,
) -> DatasetManifest:
    graph, settings, split_counts = workspace.graph, workspace.settings, items.groupby("split")["item_count"].sum()
    return DatasetManifest(
        acqad_version=__version__,
        code_fingerprint=compute_code_fingerprint(),
        settings={name: value for name, value in msgspec.to_builtins(settings).items() if name != DISJOINT_INPUT},
        inputs=inputs,
        starter=graph.manifest.starter,
        origins=graph.origins,
        gives_up=settings.gives_up,
        counts={split: int(split_counts.get(number, 0)) for number, split in enumerate(SPLITS)},
        distinct={split: _count_distinct(workspace, items, n, anchors[n]) for n, split in enumerate(SPLITS)},
        hop_types={str(name): int(count) for name, count in items.groupby("hop_type")["item_count"].sum().items()},
        dropped={
            reason.value: count for reason, count in sorted(rejections.items(), key=lambda item: (-item[1], item[0]))
        },
        not_copied=dict(sorted(Counter(items["copy_failure"].dropna().map(str)).items()))
        if settings.counterfactual
        else {},
    )


def _count_distinct(workspace: Workspace, items: pd.DataFrame, split: int, anchors: set[str]) -> DistinctCounts:
    index, is_counted = workspace.index, (items["split"] == split) & ~items["is_comparison"]
    final_facts = items["final_fact"][is_counted].unique()
    subjects, properties = index.facts.subject[final_facts], index.facts.property[final_facts] % index.property_count
    return DistinctCounts(
        final_facts=len(pd.unique(make_pair_keys(subjects, properties))),
        final_subjects=len(pd.unique(subjects)),
        anchors=len(anchors),
    )


def _explain_empty_result(
    graph: Graph, settings: Settings, hop_types: Sequence[HopType], rejections: RejectionCounts, limits: str
) -> str:
    if not graph.manifest.counts.get("facts"):
        return (
            "it holds no facts; build it from infoboxes that the lexicon knows, or add Wikidata's items to its sources"
        )
    if not any(map(settings.allows_hops, hop_types)):
        return limits
    if not any(map(settings.is_selected, hop_types)):
        return "--multi-hop or the weights give every chosen hop type a share of 0"
    reasons = "; ".join(f"{reason.description} ({count:,})" for reason, count in rejections.most_common(3))
    cause = f"every candidate was dropped: {reasons}" if reasons else "no hop type's query matches it"
    return f"{cause}. " + (f"Settings that limit it: {limits}" if limits else "Build a graph of more pages")


def _report_shortfall(settings: Settings, items: pd.DataFrame, limits: str) -> None:
    if len(items) < settings.size:
        log_message(
            f"The graph holds only {len(items):,} of the {settings.size:,} questions asked for. "
            + (f"Settings that limit it: {limits}." if limits else "Only --size ran out: build from more sources.")
        )
        return
    share = 1 - items["is_comparison"].mean()
    if not settings.only and abs(share - settings.multi_hop) > max(0.02, 3 / settings.size):
        log_message(f"The graph's questions make {share:.0%} multi-hop at this size, not {settings.multi_hop:.0%}.")
    counts = Counter(items["split"].tolist())
    for number, (split, requested_count) in enumerate(settings.sizes.items()):
        if counts[number] < requested_count:
            log_message(
                f"The graph fills only {counts[number]:,} of {split}'s {requested_count:,}; others got the rest."
            )


def _hash_files(paths: Iterable[Path]) -> str:
    return hashlib.sha256(" ".join(map(hash_file, paths)).encode()).hexdigest()
