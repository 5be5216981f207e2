"""LaTeX as plain text."""

import logging
import re

from pylatexenc.latex2text import LatexNodes2Text

logging.getLogger("pylatexenc").setLevel(logging.ERROR)

_FORMULA = re.compile(r"\$[^$]*[\\^_=][^$]*\$|\$\S{1,12}\$|\{\\|\\[a-zA-Z]{2,}|\\['\"^`~][{a-zA-Z]")
_FONT = re.compile(r"\\(?:cal|rm|it|bf|Bbb|frak|scr)\b ?")
_SCRIPT = re.compile(r"(?<=[^\W\d_]|\))([_^])(?:\{([\d+-]{1,3})\}|(\d{1,2})(?![^\W_]))")
_SCRIPTS = {
    "_": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
    "^": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
}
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


def readable(text: str) -> str:
    """Turn a text's formulas into plain characters. Prices and code stay as they are."""
    if _FORMULA.search(text):
        text = without_tex(_FONT.sub("", text))
    return _SCRIPT.sub(_as_script, text) if "_" in text or "^" in text else text


def _as_script(found: re.Match[str]) -> str:
    return (found[2] or found[3]).translate(_SCRIPTS[found[1]])
