ARG NODE_IMAGE=node:24.20.0-bookworm-slim

FROM ${NODE_IMAGE} AS build
# The build asks git for the revision that every result records.
RUN apt-get update && apt-get install -y --no-install-recommends git
WORKDIR /src
COPY . .
RUN npm ci --no-audit --no-fund && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${NODE_IMAGE}
# Debian withdraws a Chromium once the next is out, so a fixed default would soon stop the build.
ARG CHROMIUM_VERSION
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates fonts-liberation tini \
    "chromium${CHROMIUM_VERSION:+=$CHROMIUM_VERSION}" "chromium-common${CHROMIUM_VERSION:+=$CHROMIUM_VERSION}" \
  && rm -rf /var/lib/apt/lists/*

COPY --from=build /src/package.json /src/LICENSE /opt/wirebench/
COPY --from=build /src/cli/wirebench.js /src/cli/supported-node.js /opt/wirebench/cli/
COPY --from=build /src/node_modules /opt/wirebench/node_modules
COPY --from=build /src/dist /opt/wirebench/dist
RUN ln -s /opt/wirebench/cli/wirebench.js /usr/local/bin/wirebench

ENV CHROME_BIN=/usr/bin/chromium \
  WIREBENCH_CACHE_DIR=/opt/wirebench/cache
WORKDIR /work
# Any bucket and distribution have the AWS SDK installed, so that the image uploads without reaching npm.
RUN AGENTIC_STACKS=all AGENTIC_AGENTS=claude-code-cli,codex-cli AGENTIC_MODEL=scripted \
  S3_BUCKET=any CLOUDFRONT_DISTRIBUTION_ID=any wirebench install \
  && chmod -R a+rX /opt/wirebench/cache \
  && npm cache clean --force

# The defaults of the Owl Browser benchmark's image.
ENV OUTPUT_DIR=/output \
  WIREBENCH_LIVE=1 \
  WIREBENCH_LEVELS=1,10,25,50,100

# Browsers orphan processes, which only an init process reaps.
ENTRYPOINT ["tini", "--", "wirebench"]
CMD ["detection"]
