# See docs/reference/hosting.md. The file .env, beside this one, holds a line such as DOMAIN=dice.example
name: rollwise

x-rollwise: &rollwise
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  # Caddy and Rollwise use the machine's own network. Behind a published port, visitors can
  # all seem to come from Docker's gateway, and would share one client's limits.
  caddy:
    image: caddy:2
    network_mode: host
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?Write DOMAIN=dice.example in deploy/.env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  rollwise:
    <<: *rollwise
    network_mode: host
    # It listens on loopback. With --public-url, no request counts as the machine's owner's.
    command: rollwise serve --app --private --no-browser --port 8000 --public-url https://${DOMAIN}
    environment:
      FORWARDED_ALLOW_IPS: 127.0.0.1
    volumes:
      - data:/var/lib/rollwise

  backup:
    <<: *rollwise
    network_mode: none
    # Two containers that fill a new volume at once can collide.
    depends_on: [rollwise]
    command: sh -c 'while true; do if backup.sh; then sleep 1d; else sleep 10m; fi; done'
    volumes:
      - data:/var/lib/rollwise
      - backups:/var/backups/rollwise

volumes:
  backups:
  certificates:
  data:
