services:
  calthbot:
    build: .
    env_file: .env
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      CALTHBOT_DATABASE: /data/calthbot.db
      # CALTHBOT_PACKS: /packs
    volumes:
      - games:/data
      # - ./packs:/packs:ro
    init: true
    restart: unless-stopped

volumes:
  games:
