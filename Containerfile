# The page and its API on port 8000. docs/hosting.md says how to run it.
ARG BASE=docker.io/library/debian:bookworm-slim

FROM ${BASE} AS runtime
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        fonts-dejavu-core libfribidi0 python3 tesseract-ocr \
    && rm -rf /var/lib/apt/lists/*

FROM runtime AS build
RUN apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends python3-venv
COPY pyproject.toml README.md LICENSE /source/
COPY scanner /source/scanner
COPY webui /source/webui
RUN python3 -m venv /opt/binairo && /opt/binairo/bin/pip install --no-cache-dir /source

FROM runtime
COPY --from=build /opt/binairo /opt/binairo
RUN useradd --create-home --uid 10001 binairo
USER 10001
WORKDIR /home/binairo
ENV PATH=/opt/binairo/bin:$PATH
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=20s \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/health'); assert c.getresponse().status == 200"]
ENTRYPOINT ["binairo"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
