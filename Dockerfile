FROM python:3.13-slim-trixie

# pg_dump and pg_restore, of the same major version as the server in docker-compose.yml.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.lock /source/
RUN pip install --no-cache-dir --no-deps --requirement /source/requirements.lock
COPY . /source
RUN pip install --no-cache-dir --no-deps /source && install --directory --mode=1777 /cache

# Compiled kernels and fonts are cached here, whichever user runs the container.
ENV HOME=/cache NUMBA_CACHE_DIR=/cache/numba
USER 1000
WORKDIR /files
ENTRYPOINT ["hotspotdb"]
