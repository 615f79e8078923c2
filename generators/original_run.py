"""The run that a dataset's manifest records, which `generate --from-manifest` repeats."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec

from acqad.dataset.record import DISJOINT_INPUT, FILTER_INPUT, FORMAT, MARKS_INPUT, VERSION, DatasetManifest
from acqad.generators.settings import Settings, resolve_settings
from acqad.runtime.errors import AcqadError
from acqad.runtime.files import MANIFEST, FormatHeader, check_file_size, check_version, read_text
from acqad.runtime.fingerprint import compute_code_fingerprint
from acqad.runtime.version import __version__
lazy from acqad.dataset.marks import APPLIED_MARKS

_MAX_MANIFEST_BYTES = 10_000_000
_MAX_LISTED_DIFFERENCES = 5
_INPUT_FLAGS = {"graph": "--graph", MARKS_INPUT: "--exclude", DISJOINT_INPUT: "--disjoint-from"}
"""All other inputs come from --queries."""


class OriginalRun:
    def __init__(self, path: Path) -> None:
        """`path` is a dataset's manifest, under any name, or its directory."""
        self._path = path / MANIFEST if path.is_dir() else path
        self._manifest = _read_manifest_file(self._path)
        if FILTER_INPUT in self._manifest.inputs:
            raise AcqadError(f"{self._path}: `acqad filter` wrote this dataset; use the unfiltered one's manifest")
        self._check_code()
        try:
            self.settings = resolve_settings(self._manifest.settings)
        except AcqadError as error:
            raise AcqadError(f"{self._path}: {error}") from None

    def list_marks_files(self) -> list[Path]:
        """Return the copy of the run's marks that lies beside the manifest, if there is one."""
        path = self._path.with_name(APPLIED_MARKS)
        return [path] if MARKS_INPUT in self._manifest.inputs and path.is_file() else []

    def _check_code(self) -> None:
        version, fingerprint = self._manifest.acqad_version, self._manifest.code_fingerprint
        if (version, fingerprint) != (__version__, compute_code_fingerprint()):
            original = f"acqad {version} (code {fingerprint[:12]})" if version else "a release that records no version"
            current = f"acqad {__version__} (code {compute_code_fingerprint()[:12]})"
            raise AcqadError(
                f"{self._path}: acqad differs: the dataset is from {original}, and this is {current}; "
                "install that release to reproduce it"
            )

    def check_inputs(self, inputs: Mapping[str, str]) -> None:
        """Raise an error that names each input whose hash differs from the original run's."""
        original_inputs, differences = self._manifest.inputs, []
        for name in {**original_inputs, **inputs}:
            if original_inputs.get(name) != inputs.get(name):
                state = "is missing" if name not in inputs else "differs" if name in original_inputs else "is extra"
                differences.append(f"{name} {state} ({_INPUT_FLAGS.get(name, '--queries')})")
        if differences:
            if (unlisted_count := len(differences) - _MAX_LISTED_DIFFERENCES) > 0:
                differences[_MAX_LISTED_DIFFERENCES:] = [f"and {unlisted_count} more"]
            raise AcqadError(f"{self._path}: cannot be reproduced from these inputs: {', '.join(differences)}")


def _read_manifest_file(path: Path) -> DatasetManifest:
    message = f"not a dataset's manifest: it is larger than {_MAX_MANIFEST_BYTES:,} bytes"
    check_file_size(path, _MAX_MANIFEST_BYTES, message)
    text = read_text(path)
    try:
        header = msgspec.json.decode(text, type=FormatHeader)
        if header.format != FORMAT:
            raise AcqadError(f"{path}: not a dataset's manifest (its format is {header.format!r})")
        check_version(path, "dataset", header.version, VERSION)
        return msgspec.json.decode(text, type=DatasetManifest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise AcqadError(f"{path}: not a dataset's manifest ({error})") from None


def resolve_run(overrides: Mapping[str, Any], config: Path | None, manifest: Path | None) -> Settings | OriginalRun:
    """Return the run that `manifest` records or, without one, the result of `resolve_settings`."""
    if not manifest:
        return resolve_settings(overrides, config)
    if names := [name for name, value in {**overrides, "config": config}.items() if value is not None]:
        raise AcqadError(f"{manifest}: a manifest fixes every setting; leave out {', '.join(names)}")
    return OriginalRun(manifest)
