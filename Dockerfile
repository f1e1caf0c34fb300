FROM python:3.14-slim AS base
# The image comes with no bytecode, and a read-only container would compile it at every start.
RUN python -m compileall -q -x '/(test|site-packages)/' /usr/local/lib/python3.14
ENV PATH=/opt/startable/bin:$PATH

FROM base AS build
RUN pip install --no-cache-dir "uv==0.13.*"
ENV UV_PROJECT_ENVIRONMENT=/opt/startable UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1
WORKDIR /source
# Dependencies first, so that a change of code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY README.md ./
COPY engine engine
COPY service service
RUN uv sync --locked --no-dev --no-editable

FROM build AS build-load
RUN uv sync --locked --only-group load --inexact

# The load generator, for scripts/load-test and for Compose's `load` profile.
FROM base AS load
COPY --from=build-load /opt/startable /opt/startable
WORKDIR /load
COPY --chown=10001:10001 bench/load bench/load
RUN install -d -o 10001 -g 10001 reports
USER 10001:10001
EXPOSE 8089
ENTRYPOINT ["locust", "--config", "bench/load/locust.conf"]

# Compose's proxy and Redis. Their settings are copied in, because these users could not read a
# mounted file from a clone that was made under `umask 077`.
FROM nginx:1.30-alpine AS proxy
COPY --chown=nginx deploy /etc/startable

# Redis cannot load the data of a newer minor version, so never lower this tag or let it float.
FROM redis:8.10-alpine AS redis
COPY --chown=redis deploy /etc/startable

# Compose runs this before it starts the service.
FROM base AS check-env
COPY --from=build /opt/startable /opt/startable
COPY --chown=10001:10001 deploy/check_env.py /
USER 10001:10001
ENTRYPOINT ["python", "/check_env.py"]

# The service. It comes last, so it is what `docker build` makes.
FROM base AS service
COPY --from=build /opt/startable /opt/startable
RUN install -d -o 10001 -g 10001 /data
ENV STARTABLE_HOST=0.0.0.0 STARTABLE_DATA_DIR=/data
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["startable"]
CMD ["serve"]
