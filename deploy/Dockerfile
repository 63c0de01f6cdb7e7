FROM python:3.12-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends gcc libc6-dev && pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/showring UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --extra postgres --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --extra postgres --no-editable
# An install falls back to the interpreted engine, which an image must not do unnoticed.
RUN /opt/showring/bin/showring --version | grep compiled

FROM python:3.12-slim-bookworm
RUN useradd --uid 10001 --create-home showring
COPY --from=build /opt/showring /opt/showring
COPY deploy/health.py /opt/health.py
ENV PATH=/opt/showring/bin:$PATH
USER 10001
WORKDIR /home/showring
CMD ["showring", "--help"]
