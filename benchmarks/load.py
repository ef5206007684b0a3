"""Runs `benchmarks.traffic`. It is as light as the bot's entry point, since workers import it."""

if __name__ == "__main__":
    from benchmarks.traffic import main

    main()
