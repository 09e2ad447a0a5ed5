# From the top of the checkout: docker build -f docs/deploy/Dockerfile -t ddz .

FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
ENV UV_PROJECT_ENVIRONMENT=/opt/ddz
RUN uv sync --locked --no-dev --no-editable --compile-bytecode

FROM python:3.13-slim
RUN useradd --system ddz && install -d -o ddz -m 700 /data
COPY --from=build /opt/ddz /opt/ddz
ENV PATH=/opt/ddz/bin:$PATH DDZ_DATA_DIR=/data
USER ddz
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["ddz", "serve", "--host", "0.0.0.0"]
