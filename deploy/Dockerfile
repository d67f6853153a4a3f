# From the top of the repository: docker build -f deploy/Dockerfile -t rentparty .
FROM python:3.11-slim AS build
RUN python -m venv /opt/rentparty
COPY requirements.txt .
RUN /opt/rentparty/bin/pip install --no-cache-dir -r requirements.txt
COPY . /source
RUN /opt/rentparty/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --system --uid 10001 rentparty && install -d -m 700 -o rentparty /data
COPY --from=build /opt/rentparty /opt/rentparty
ENV PATH=/opt/rentparty/bin:$PATH RENTPARTY_DATA=/data PYTHONUNBUFFERED=1
USER rentparty
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["rentparty"]
CMD ["serve", "--host", "0.0.0.0"]
