"""Applies the fixes that findings carry, as small edits of the text, each proven by a new check."""

from vmgate.fix.loop import Mended, mend
from vmgate.fix.text.patch import patch
from vmgate.fix.text.writing import save

__all__ = ["Mended", "mend", "patch", "save"]
