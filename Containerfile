# The server, for machines that are not Debian: docs/install.md says how to run it.
ARG BASE=debian:12-slim

FROM $BASE AS build
COPY . /src
RUN cp "$(/src/scripts/package)" /adjutant.deb

FROM $BASE
COPY --from=build /adjutant.deb /tmp/
RUN apt-get update -qq \
    && apt-get install -qq --yes --no-install-recommends /tmp/adjutant.deb \
    && rm -rf /tmp/adjutant.deb /var/lib/apt/lists/* \
    && useradd --uid 1777 --home-dir /club --no-create-home adjutant \
    && install -d -o adjutant -m 0700 /club

USER adjutant
WORKDIR /club
VOLUME /club
# Every command then finds the data without --data, in /club/adjutant.
ENV XDG_DATA_HOME=/club
EXPOSE 1777
ENTRYPOINT ["adjutant"]
CMD ["serve", "--host", "0.0.0.0"]
