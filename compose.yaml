services:
  bot:
    build: .
    env_file: .env
    init: true
    volumes:
      - data:/data
    restart: unless-stopped
    # Docker's own back-off resets once a container has lasted 10 seconds, and Discord resets the token after 1,000
    # logins in a day. So a bot that fails waits two minutes before the container ends.
    command:
      - sh
      - -c
      - |
        knightqueen run & bot=$$!
        trap 'kill -TERM $$bot 2>/dev/null && wait $$bot; exit $$?' TERM INT
        wait $$bot || { sleep 120 & wait $$!; exit 1; }
    stop_grace_period: 2m

volumes:
  data:
