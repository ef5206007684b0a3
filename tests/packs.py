"""The examples in docs/packs.md, as they are written there."""

import re
from pathlib import Path

_PAGE = (Path(__file__).parents[1] / "docs" / "packs.md").read_text("utf-8")
FIVE_LINES, SEVENTH = re.findall(r"```toml\n(.*?)```", _PAGE, re.S)
