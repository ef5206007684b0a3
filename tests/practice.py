"""Running the practice table as a person would, in a process of its own."""

import os
import re
import subprocess
from contextlib import contextmanager


@contextmanager
def practice_table(*command):
    """Gives the URL that it prints. `true` stands in for the browser that it would open."""
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            urls = (re.search(r"http://127\.0\.0\.1\S+", line) for line in process.stdout)
            yield next(filter(None, urls))[0]
        finally:
            process.terminate()
            process.communicate(timeout=30)
    assert process.returncode == 0
