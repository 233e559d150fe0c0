FROM rust:1-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked --package boardhouse-cli

FROM debian:bookworm-slim
COPY --from=build /source/target/release/boardhouse /usr/local/bin/
# For PostgreSQL over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
RUN install --directory --owner=10001 /data
USER 10001
WORKDIR /data
VOLUME /data
# On this address the server starts only with BOARDHOUSE_API_KEY or BOARDHOUSE_ALLOW_ANONYMOUS.
ENV BOARDHOUSE_LISTEN=0.0.0.0:50051 BOARDHOUSE_LOG_FORMAT=json
EXPOSE 50051
ENTRYPOINT ["boardhouse"]
CMD ["serve"]
