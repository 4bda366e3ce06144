FROM python:3.13-slim

COPY pyproject.toml README.md LICENSE /src/
COPY protocol /src/protocol
COPY server /src/server
COPY client_cli /src/client_cli
RUN pip install --no-cache-dir /src && rm -r /src \
    && useradd --system --uid 10052 solrace && install -d -o solrace -m 700 /data

USER solrace
ENV SOLRACE_HOST=0.0.0.0 SOLRACE_DATA=/data
EXPOSE 8052
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8052/healthz', timeout=4)"]
CMD ["solrace", "serve"]
