# The team server. See docs/guide/team.md.
FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /app
COPY . .
RUN ./recollect --version

FROM eclipse-temurin:25-jdk
RUN useradd --uid 10001 --home-dir /data recollect && install -d -m 700 -o recollect /data
COPY --from=build /app/recollect /app/recollect
COPY --from=build /app/scripts /app/scripts
COPY --from=build /app/target/builds /app/target/builds
RUN chmod -R a+rX /app && ln -s /app/recollect /usr/local/bin/recollect
USER 10001
WORKDIR /data
ENV RECOLLECT_HOME=/data
ENV XDG_CACHE_HOME=/data/cache
ENV RECALL_HOST=0.0.0.0
ENV RECALL_PORT=8107
VOLUME /data
EXPOSE 8107
HEALTHCHECK --interval=15s --timeout=10s --start-period=5m CMD ["/app/scripts/health-check"]
ENTRYPOINT ["/app/recollect"]
CMD ["serve", "--first-token"]
