# From the project's root: docker build --file deploy/Dockerfile --tag dicewright .
FROM python:3.13-slim AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /src
COPY requirements/serve.txt requirements/
RUN python -m venv --without-pip /opt/dicewright \
    && python -m pip --python /opt/dicewright install --only-binary :all: --requirement requirements/serve.txt
COPY . .
RUN python -m pip --python /opt/dicewright install --no-deps .

FROM python:3.13-slim
RUN install --directory --owner 10001 --group 10001 /var/cache/dicewright \
    && install --directory --owner 10001 --group 10001 --mode 700 /var/lib/dicewright
COPY --from=build /opt/dicewright /opt/dicewright
ENV PATH=/opt/dicewright/bin:$PATH \
    DICEWRIGHT_HOST=0.0.0.0 \
    DICEWRIGHT_TABLES=/var/cache/dicewright \
    XDG_DATA_HOME=/var/lib
USER 10001:10001
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import http.client as h, os; e = os.environ.get; c = h.HTTPConnection('127.0.0.1', int(e('DICEWRIGHT_PORT') or e('PORT') or 8000)); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
ENTRYPOINT ["dicewright"]
CMD ["serve"]
