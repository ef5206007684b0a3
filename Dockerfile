FROM python:3.11-slim

RUN pip install --no-cache-dir uv \
    && useradd --system --uid 10001 --create-home calthbot \
    && install -d -o calthbot -g calthbot /data

WORKDIR /app
COPY pyproject.toml uv.lock README.md ./
RUN uv sync --frozen --no-dev --no-cache --no-install-project
COPY calthbot calthbot
COPY render render
COPY data data
RUN uv sync --frozen --no-dev --no-cache --no-editable --compile-bytecode

ENV PATH=/app/.venv/bin:$PATH \
    CALTHBOT_DATABASE=/data/calthbot.db
USER calthbot
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=90s CMD ["calthbot", "health"]
CMD ["calthbot", "run"]
