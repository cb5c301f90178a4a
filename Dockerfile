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
ENV PATH="/opt/trailboss/bin:$PATH" \
    PYTHONUNBUFFERED=1 \
    TRAILBOSS_DATABASE=/data/trailboss.db
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s CMD ["trailboss", "health"]
ENTRYPOINT ["trailboss"]
CMD ["run"]
