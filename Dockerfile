FROM node:26-bookworm-slim

RUN install -d -o node -g node -m 700 /app /data /backups
# The image's `node` user.
USER 1000:1000
WORKDIR /app

COPY --chown=node:node package.json package-lock.json .npmrc ./
RUN npm ci --omit=dev && npm cache clean --force

COPY --chown=node:node . .
# The build is tied to this path. Without it, every new container would build as it starts.
RUN node cli/main.ts prepare

ENV HOST=0.0.0.0 PORT=3000 MITJUL_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=2m \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["node", "cli/main.ts"]
CMD ["serve"]
