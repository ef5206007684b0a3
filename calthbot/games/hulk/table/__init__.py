"""Space Hulk on the host: its Ruleset and its Session."""
