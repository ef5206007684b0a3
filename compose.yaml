services:
  calthbot:
    build: .
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      CALTHBOT_SHARDS: ${CALTHBOT_SHARDS:-1}
    volumes:
      - games:/data
    init: true
    restart: unless-stopped

volumes:
  games:
