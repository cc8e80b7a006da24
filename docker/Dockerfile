# From the project's root:
#   docker build -f docker/Dockerfile -t broadside .
#   docker run --rm -p 127.0.0.1:7400:7400 broadside
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/common.sh scripts/
RUN bash -c 'source scripts/common.sh && install_packages'
COPY . .
RUN bash -ec 'source scripts/common.sh; configure; build broadside' \
 && install -Ds build/broadside /image/bin/broadside \
 && cp -rL build/share /image/

FROM ${BASE}
RUN apt-get update -qq \
 && apt-get install -qq --no-install-recommends libassimp5 libembree3-3 libfmt9 libhwy1 \
      libprotobuf32 libsleef3 libspdlog1.10 libtinygltf2d libtomlplusplus3 libutf8proc2 \
      libxxhash0 zlib1g \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /image /usr/local
USER 65534:65534
EXPOSE 7400
ENTRYPOINT ["broadside"]
CMD ["serve", "--bind", "0.0.0.0"]
