"""Writing a copy of a dataset without the questions that a model answered correctly."""

import hashlib
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from acqad.dataset.marks import APPLIED_MARKS
from acqad.dataset.reader import DatasetFiles, decode_question, open_dataset, pause_garbage_collection, read_items
from acqad.dataset.record import FILTER_INPUT, FORMAT, DatasetManifest, DistinctCounts
from acqad.dataset.rejections import Reason
from acqad.evaluation.balancing import iterate_outcomes, select_excess_ids
from acqad.evaluation.evaluation import find_correct_ids
from acqad.evaluation.predictions import PredictionSource, ReadOptions
from acqad.runtime.errors import AcqadError
from acqad.runtime.files import check_replaceable, write_directory_atomically, write_manifest
from acqad.runtime.progress import log_message
from acqad.validation import validate


@pause_garbage_collection()
def drop_correct(path: Path, sources: Sequence[PredictionSource], out: Path, options: ReadOptions) -> None:
    """Copy the dataset at `path` to `out`, without the questions that any of `sources` matches exactly."""
    dataset = open_dataset(path)
    if not dataset.manifest:
        raise AcqadError(f"{path}: a single file; filter needs a dataset directory")
    if not sources:
        raise AcqadError("--drop-correct needs at least one predictions file")
    if path.resolve().is_relative_to(out.resolve()):
        raise AcqadError(f"{out}: holds the dataset that is being filtered; choose another --out")
    check_replaceable(out, FORMAT)
    correct_ids = find_correct_ids(path, sources, options)
    outcomes_by_id = {
        question.id: dict(iterate_outcomes(split, question))
        for split, question in dataset.iterate_questions()
        if not (question.twin_of or question.counterfactual_of)
    }
    correct_ids &= outcomes_by_id.keys()
    excess_ids = select_excess_ids(outcomes_by_id, correct_ids)
    if len(correct_ids) + len(excess_ids) == len(outcomes_by_id):
        raise AcqadError(f"{path}: no question is left, as {len(correct_ids):,} were answered correctly")
    with write_directory_atomically(out, FORMAT) as output_directory:
        manifest = _write_splits(dataset, dataset.manifest, correct_ids | excess_ids, output_directory)
        removed_counts = {Reason.ANSWERED_CORRECTLY.value: len(correct_ids), Reason.REBALANCED.value: len(excess_ids)}
        manifest.dropped = dict((Counter(manifest.dropped) + Counter(removed_counts)).most_common())
        digested = " ".join([manifest.inputs.get(FILTER_INPUT, ""), *sorted(correct_ids)])
        manifest.inputs = manifest.inputs | {FILTER_INPUT: hashlib.sha256(digested.encode()).hexdigest()}
        if (path / APPLIED_MARKS).is_file():
            shutil.copyfile(path / APPLIED_MARKS, output_directory / APPLIED_MARKS)
        write_manifest(output_directory, manifest)
        faults = validate(output_directory).faults.keys()
        if faults and (new_faults := faults - validate(path).faults.keys()):
            raise AcqadError(
                f"{path}: the remaining questions would fail validation with {', '.join(sorted(new_faults))}; "
                "generate a larger dataset and filter that"
            )
    log_message(
        f"Removed {len(correct_ids):,} correctly answered questions, and {len(excess_ids):,} to restore the balance."
    )


def _write_splits(
    dataset: DatasetFiles, manifest: DatasetManifest, removed_ids: set[str], output_directory: Path
) -> DatasetManifest:
    """Copy each kept item byte for byte, and return `manifest` with their counts. Copies follow their original."""
    counts, distinct, hop_types = dict.fromkeys(manifest.counts, 0), {}, Counter[str]()
    for split, path in dataset.files.items():
        final_facts, anchors, item_count = set[tuple[str, str]](), set[str](), 0
        with (output_directory / path.name).open("wb") as file:
            file.write(b"[")
            for number, item in enumerate(read_items(path), 1):
                question = decode_question(item, number)
                if (question.twin_of or question.counterfactual_of or question.id) in removed_ids:
                    continue
                file.writelines((b",\n" if item_count else b"\n", item.strip()))
                item_count += 1
                hop_types[question.hop_type] += 1
                if question.counterfactual_of:
                    continue
                anchors.update(question.anchors)
                if question.type != "comparison" and question.evidence_ids:
                    final_facts.add(question.evidence_ids[-1][:2])
            file.write(b"\n]\n" if item_count else b"]\n")
        counts[split] = item_count
        distinct[split] = DistinctCounts(len(final_facts), len(dict(final_facts)), len(anchors))
    return msgspec.structs.replace(
        manifest, counts=counts, distinct=distinct, hop_types=dict(sorted(hop_types.items()))
    )
