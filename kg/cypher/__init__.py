"""Every query, one file each. Its first line says what it answers."""

import re
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent


@cache
def load(name: str) -> str:
    """Return the query `area/name`. A line `// include area/name` stands for that part."""
    text = (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")
    return re.sub(r"// include (\S+)", lambda found: load(found[1]), text)
