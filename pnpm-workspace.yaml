packages:
  - packages/*
  - apps/*
  - examples/*

# These ship their binaries in the package, so nothing has to run at install time.
ignoredBuiltDependencies:
  - esbuild
  - koffi
  - msgpackr-extract
