FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
# `--build-arg EXTRAS=embeddings,images` adds image models, and with them PyTorch.
ARG EXTRAS=embeddings
RUN python -m venv /opt/askance \
    && /opt/askance/bin/pip install --no-cache-dir -c constraints.txt ".[$EXTRAS]"

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home --home-dir /data askance
COPY --from=build /opt/askance /opt/askance
ENV PATH=/opt/askance/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ASKANCE_DATABASE_URL=sqlite:////data/askance.db
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/ready')"]
ENTRYPOINT ["askance"]
CMD ["serve", "--host", "0.0.0.0"]
