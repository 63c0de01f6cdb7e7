ARG BASE=debian:bookworm-slim
FROM $BASE AS runtime
RUN apt-get update && apt-get install -y --no-install-recommends python3 ca-certificates && rm -rf /var/lib/apt/lists

FROM runtime AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev python3-dev python3-venv
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv
ENV PATH=/opt/uv/bin:$PATH SSL_CERT_FILE=/etc/ssl/certs/ca-certificates.crt
ENV UV_PROJECT_ENVIRONMENT=/opt/showring UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra postgres --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra postgres --no-editable
# An install falls back to the interpreted engine, which an image must not do unnoticed.
RUN /opt/showring/bin/showring --version | grep compiled

FROM runtime
RUN useradd --uid 10001 --create-home showring
COPY --from=build /opt/showring /opt/showring
COPY deploy/health.py /opt/health.py
ENV PATH=/opt/showring/bin:$PATH
USER 10001
WORKDIR /home/showring
CMD ["showring", "--help"]
