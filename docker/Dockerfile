# From the project's root: docker build -f docker/Dockerfile -t broadside .
# docs/agones.md tells how to run it.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
SHELL ["/bin/bash", "-euo", "pipefail", "-c"]
WORKDIR /source
COPY scripts/common.sh scripts/
RUN source scripts/common.sh; install_packages ca-certificates; install_node
COPY . .
RUN source scripts/common.sh; configure; build broadside; scripts/viewer; \
    cmake --install build --component program --prefix /image --strip; \
    install docker/healthcheck /image/bin/broadside-healthcheck
# The packages of the libraries that the program is linked to.
RUN objdump -p build/broadside | awk '$1 == "NEEDED" { print "*-linux-gnu/" $2 }' \
    | xargs dpkg-query --search | cut -d: -f1 | sort -u > /packages

FROM ${BASE}
COPY --from=build /packages /tmp/packages
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive xargs -a /tmp/packages \
      apt-get install -qq --no-install-recommends ca-certificates \
 && apt-get clean \
 && rm -rf /var/lib/apt/lists/* /tmp/packages \
 && install -d -o 65534 -g 65534 /var/lib/broadside
COPY --from=build /image /usr/local
USER 65534:65534
# So the server wants a secret, or BROADSIDE_ACCESS_OPEN=true. The admin port stays on loopback.
ENV BROADSIDE_NETWORK_BIND=0.0.0.0
# Without a data_dir, running matches are kept in $XDG_STATE_HOME/broadside.
ENV XDG_STATE_HOME=/var/lib
VOLUME /var/lib/broadside
EXPOSE 7400 7401
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["broadside-healthcheck"]
ENTRYPOINT ["broadside"]
CMD ["serve"]
