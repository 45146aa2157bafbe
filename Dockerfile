FROM python:3.13-slim

WORKDIR /src
COPY . .
RUN pip install --no-cache-dir --constraint constraints.txt ".[postgres]" \
    && useradd --system --uid 10001 knightqueen \
    && install -d -o knightqueen /data

USER knightqueen
# The default database is a file in the working directory.
WORKDIR /data
VOLUME /data
ENV HEALTH_PORT=8080
HEALTHCHECK --timeout=15s --start-period=2m CMD ["python", "/src/deploy/healthcheck.py"]
CMD ["knightqueen", "run"]
