services:
  trailboss:
    build: .
    env_file: .env
    environment:
      TRAILBOSS_DATABASE: /data/trailboss.db
    volumes:
      - data:/data
    restart: unless-stopped
    stop_grace_period: 20s

volumes:
  data:
