"""Warhammer 40,000: the core rolls, and the missions and theatres of Psychic Awakening."""
