import os
import shutil
import subprocess
import sys
from pathlib import Path

UV = shutil.which("uv") or Path(".tools/bin/uv").absolute()


def run(*command, cwd=None, **env):
    """Run a command that must succeed, with the project's tools on the path. Return its output."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    done = subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | {"PATH": path} | env,
        capture_output=True,
        text=True,
        timeout=170,
        check=False,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
