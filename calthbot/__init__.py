"""A Discord game master for The Horus Heresy: Betrayal at Calth."""
