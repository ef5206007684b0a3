"""A folder for each game. `calthbot.app` lists them."""
