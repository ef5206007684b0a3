"""The referee for Space Hulk on a real table."""
