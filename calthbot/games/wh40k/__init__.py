"""A referee for Warhammer 40,000, on a real table."""
