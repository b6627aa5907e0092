packages:
  - packages/*
  - examples/*

# Any script installs first, so a fresh clone needs no separate step.
verifyDepsBeforeRun: install

# Every native dependency ships its binaries, so no install script has to run.
onlyBuiltDependencies: []
ignoredBuiltDependencies:
  - cpu-features
  - esbuild
  - koffi
  - node-pty
  - ssh2
  - "@serialport/bindings-cpp"

# The components are tested under two Reacts, and the older renderer must get its own.
overrides:
  react-dom@18>react: npm:react@18.3.1
