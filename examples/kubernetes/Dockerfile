# Build from the repository's root, as README.md shows.
FROM node:22-bookworm AS build
WORKDIR /pstdio
COPY . .
RUN npx --yes pnpm@10.34.10 install --frozen-lockfile \
 && npx --yes pnpm@10.34.10 run build \
 && npx --yes pnpm@10.34.10 --filter="./packages/*" pack --pack-destination /tarballs

FROM build AS host
USER node
CMD ["node", "examples/kubernetes/main.js"]

# A user's image. Add their tools here.
FROM node:22-bookworm-slim AS shell
RUN --mount=from=build,source=/tarballs,target=/tarballs \
    npm install --prefix /opt/pstdio /tarballs/*.tgz \
 && ln -s /opt/pstdio/node_modules/.bin/pstdio-term /usr/local/bin/
USER node
WORKDIR /home/node
