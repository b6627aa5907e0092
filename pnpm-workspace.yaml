packages:
  - packages/*
  - internal/*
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

# Tests and the docs' samples import our packages from the root. Its package.json cannot list them, because npm
# reads that file for an install from git and does not know `workspace:` ranges.
publicHoistPattern:
  - "@pstdio/*"
  - "!@pstdio/cli"
