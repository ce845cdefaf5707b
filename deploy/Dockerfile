# Built from the top of the checkout, as compose.yaml does. See docs/reference/hosting.md.
FROM debian:13-slim

# Node.js and npm build the app, at the first start of each release.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates nodejs npm python3-venv sqlite3 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --system --user-group --uid 900 --home-dir /var/lib/rollwise rollwise \
    && install -d -o rollwise -g rollwise -m 700 /var/lib/rollwise /var/backups/rollwise

WORKDIR /opt/rollwise
COPY LICENSE README.md constraints.txt pyproject.toml ./
COPY src src
RUN python3 -m venv .venv && .venv/bin/pip install --no-cache-dir -c constraints.txt .
COPY deploy/backup.sh deploy/restore.sh /usr/local/bin/
RUN chmod 755 /usr/local/bin/backup.sh /usr/local/bin/restore.sh

ENV PATH=/opt/rollwise/.venv/bin:$PATH ROLLWISE_HOME=/var/lib/rollwise PYTHONUNBUFFERED=1
USER rollwise
WORKDIR /var/lib/rollwise
CMD ["rollwise", "serve", "--app", "--private", "--no-browser", "--host", "0.0.0.0", "--port", "8000"]
