"""The game's dice: their faces, the verifiable stream they come from, and their odds."""
