"""npm, as a user runs it, in a folder outside the checkout."""

import shutil
from pathlib import Path

from tests.client.runtimes import WEB
from tests.support.shell import run


def npm(*arguments, cwd):
    return run("npm", "--no-audit", "--no-fund", "--prefer-offline", *arguments, cwd=cwd)


def installed_example(name, root):
    """A clean copy of an example, with the client where its package.json expects it."""
    shutil.copytree(WEB, root / WEB.relative_to(Path.cwd()))
    leftovers = shutil.ignore_patterns("node_modules", "dist")
    folder = shutil.copytree(f"examples/{name}", root / "examples" / name, ignore=leftovers)
    npm("ci", cwd=folder)
    return folder
