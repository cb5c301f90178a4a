# Debian's SQLite has a race that can corrupt a database which several processes share.
FROM mambaorg/micromamba:2.3.2 AS sqlite
RUN micromamba create --yes --prefix /tmp/sqlite --channel conda-forge libsqlite=3.54.1

FROM python:3.11-slim-bookworm AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY cogs cogs
RUN python -m venv /opt/trailboss \
    && /opt/trailboss/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home trailboss \
    && install -d -o trailboss -g trailboss /data
COPY --from=build /opt/trailboss /opt/trailboss
COPY --from=sqlite --chown=0:0 /tmp/sqlite/lib /opt/sqlite/lib
ENV PATH="/opt/trailboss/bin:$PATH" \
    LD_LIBRARY_PATH=/opt/sqlite/lib \
    PYTHONUNBUFFERED=1 \
    TRAILBOSS_DATABASE=/data/trailboss.db
USER 10001
RUN python -c "from bot.store import files; assert not files.has_checkpoint_race()"
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["trailboss", "health"]
ENTRYPOINT ["trailboss"]
CMD ["run"]
