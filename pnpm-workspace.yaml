allowBuilds:
  '@parcel/watcher': false
  '@swc/core': false
  esbuild: false
  protobufjs: false
  unrs-resolver: false

# Otherwise pnpm prints a line of its own after a paused run's last one, which is the command that goes on. Errors still show.
loglevel: silent
