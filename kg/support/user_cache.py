"""The folder for what kg installs or works out once per user."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder(*parts: str) -> Path:
    folder = Path(os.environ.get("KG_CACHE") or user_cache_path("kg"), *parts).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    return folder.resolve()
