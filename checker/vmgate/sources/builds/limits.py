"""Refuses YAML that is over a limit before Kustomize or Helm would expand it."""

from collections.abc import Iterable

from vmgate import documents
from vmgate.sources.builds.programs import BuildFailed
from vmgate.sources.reading.manifests import Written
from vmgate.sources.reading.parsed_files import ParsedFiles
from vmgate.sources.tree.files import TooLarge


def require_within_limits(paths: Iterable[str], parsed: ParsedFiles) -> None:
    for path in paths:
        stream = parsed.stream(path)
        for fault, line, column in stream.problems:
            if fault.rule == "limit-exceeded":
                place = documents.line_location(stream, path, line, column)
                raise BuildFailed(fault.message, place)
        if not stream.text:
            _require_readable_size(path, parsed)


def require_inline_within_limits(
    text: str, parsed: ParsedFiles, origin: Written | None = None
) -> None:
    for fault, _, _ in parsed.inline(text).problems:
        if fault.rule == "limit-exceeded":
            place = origin.locate(()) if origin else None
            raise BuildFailed(f"in YAML that stands in a string, {fault.message}", place)


def _require_readable_size(path: str, parsed: ParsedFiles) -> None:
    try:
        parsed.tree.content(path)
    except TooLarge as error:
        raise BuildFailed(f"{path}: {documents.oversized(error.size).fault.message}") from error
    except OSError:
        return  # the build says so, if it needs the file
