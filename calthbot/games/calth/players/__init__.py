"""Whatever answers decisions in a person's place, and the odds that it goes by."""
