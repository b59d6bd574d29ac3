# The image installs the same tarball that `npm pack` makes, so it holds no source and no build tools.
FROM node:24-slim AS package
WORKDIR /source
COPY . .
RUN npm ci --no-audit --no-fund && npm pack --pack-destination /tmp

FROM node:24-slim
RUN --mount=from=package,source=/tmp,target=/package \
    npm install --global --no-audit --no-fund /package/oprit-*.tgz && npm cache clean --force

# Every command finds its data directory, .oprit, here.
USER node
WORKDIR /home/node
RUN mkdir .oprit
VOLUME /home/node/.oprit

EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 3000}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["oprit"]
CMD ["start"]
