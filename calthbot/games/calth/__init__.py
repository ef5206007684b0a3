"""The Horus Heresy: Betrayal at Calth."""
