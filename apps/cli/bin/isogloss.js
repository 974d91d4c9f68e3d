#!/usr/bin/env node
import { createRequire } from 'node:module';
import { setFlagsFromString } from 'node:v8';

// A command is short and keeps every core busy, so the collector should run seldom and on its own thread.
setFlagsFromString('--semi-space-growth-factor=16');
setFlagsFromString('--heap-growing-percent=200');
setFlagsFromString('--no-parallel-scavenge');

// `require` loads a graph of small modules sooner than `import` does.
const entry = '../dist/main.js';
const { main, needsRelaunch, relaunch } = process.features.require_module
  ? createRequire(import.meta.url)(entry)
  : await import(entry);

process.exitCode = await (needsRelaunch() ? relaunch() : main(process.argv.slice(2)));
