"""Where Tipple keeps its files."""

import os
from pathlib import Path


def data_folder() -> Path:
    if home := os.environ.get("TIPPLE_HOME"):
        return Path(home).expanduser()

    from platformdirs import user_data_path

    return user_data_path("tipple", appauthor=False)
