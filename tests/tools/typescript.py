"""Check the JavaScript's JSDoc types: `python -m tests.tools.typescript`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from honeycomb_site.launcher import conda

NODE = conda.Package("nodejs", "22")
TYPESCRIPT = "typescript@5.9.3"

if __name__ == "__main__":
    if not shutil.which("npx"):
        os.environ["PATH"] = f"{conda.install(NODE, print)}{os.pathsep}{os.environ['PATH']}"
    project = Path(__file__).with_name("jsconfig.json")
    sys.exit(subprocess.call(["npx", "--yes", f"--package={TYPESCRIPT}", "tsc", "-p", project]))
