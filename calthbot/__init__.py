"""A Discord game master for board games."""

import sys

from calthbot._released import Finder

sys.meta_path.insert(0, Finder())
