"""Earlier releases, taken from the repository's history and run as real servers."""

import os
import subprocess
from pathlib import Path
from unittest.mock import patch

from harness.processes import Server

COMMITS = {"1.0": "d7c79a4", "1.1": "b99f9c2"}


def released_server(release: str, folder: Path, **settings: object) -> Server:
    """It runs that release's own code, with the libraries that are installed now."""
    source, archive = folder / release, folder / f"{release}.tar"
    source.mkdir(parents=True)
    export = ["git", "archive", "--output", str(archive), COMMITS[release], "engine", "service"]
    subprocess.run(export, cwd=Path(__file__).parents[1], check=True)
    subprocess.run(["tar", "xf", archive], cwd=source, check=True)
    with patch.dict(os.environ, PYTHONPATH=f"{source}/engine{os.pathsep}{source}/service"):
        return Server(folder, None, **settings)
