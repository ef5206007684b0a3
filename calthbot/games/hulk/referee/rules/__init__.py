"""Space Hulk: the Hive Gemn-Thios mission and the Chaos rules. The board stays on the table."""
