"""The Warhammer 40,000 companion: its tracker, buttons, briefings, odds and typed words."""
