# DOMAIN=puzzles.example.org docker compose up --detach --build
services:
  binairo:
    build:
      context: .
      dockerfile: Containerfile
    restart: unless-stopped
    init: true
    cap_drop: [ALL]
    environment:
      BINAIRO_HOSTS: ${DOMAIN:-localhost}
      BINAIRO_ORIGINS: ${ORIGINS:-}  # other sites whose pages may call the API
      # No port is published, so only Caddy calls, and it replaces any X-Forwarded-For that a visitor sends.
      FORWARDED_ALLOW_IPS: "*"

  caddy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    depends_on: [binairo]
    ports: ["80:80", "443:443"]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro,z
      - certificates:/data

volumes:
  certificates:
