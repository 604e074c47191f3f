"""YAML and JSON as Kubernetes reads them. Positions are worked out only when asked for."""

from vmgate.documents.characters import odd_character
from vmgate.documents.limits import MAX_FILE_BYTES, oversized
from vmgate.documents.model import Comment, Document, Problem, Stream, Unquoted
from vmgate.documents.positions import comments, line_location, locate, location, scalar_text
from vmgate.documents.reader import read, read_text

__all__ = [
    "MAX_FILE_BYTES",
    "Comment",
    "Document",
    "Problem",
    "Stream",
    "Unquoted",
    "comments",
    "line_location",
    "locate",
    "location",
    "odd_character",
    "oversized",
    "read",
    "read_text",
    "scalar_text",
]
