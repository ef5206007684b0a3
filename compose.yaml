services:
  calthbot:
    build: .
    env_file: .env
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put DISCORD_TOKEN in .env}
      CALTHBOT_DATABASE: /data/calthbot.db
    volumes:
      - games:/data
    init: true
    restart: unless-stopped

volumes:
  games:
