"""What only Calth does at a table: plans, packs, real dice and the referee."""
