"""LaTeX as plain text."""

import logging
import re

from pylatexenc.latex2text import LatexNodes2Text

logging.getLogger("pylatexenc").setLevel(logging.ERROR)

_latex = LatexNodes2Text(math_mode="text")


def without_tex(text: str) -> str:
    if not re.search(r"\\|\$.*\$", text):
        return re.sub(r"[{}]", "", text).replace("---", "—").replace("--", "–")
    # Databases write these signs bare, where LaTeX would take them for a comment or a table.
    text = re.sub(r"(?<!\\)([%&#])", r"\\\1", text)
    if len(re.findall(r"(?<!\\)\$", text)) % 2:
        text = re.sub(r"(?<!\\)\$", r"\\$", text)
    try:
        return _latex.latex_to_text(text)
    except (LookupError, TypeError, AttributeError, RecursionError):  # a macro lacks its arguments
        return re.sub(r"[{}\\]", "", text)
