"""`python bot.py` is the `calthbot` command."""

from calthbot.cli import main

if __name__ == "__main__":
    main()
