"""The command line, with Discord's two addresses pointed at a port on this machine."""

import sys

from calthbot.cli import main

if __name__ == "__main__":
    import yarl
    from discord.gateway import DiscordWebSocket
    from discord.http import Route

    port, *arguments = sys.argv[1:]
    Route.BASE = f"http://127.0.0.1:{port}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    main(arguments)
