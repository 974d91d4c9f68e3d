import type { AnyPlugin } from '@isogloss/core';
import { combined } from './combined.js';
import { mmr, mmrFsm } from './mmr.js';
import { phrase } from './phrase.js';
import { ridge } from './ridge.js';
import { word } from './word.js';

export const translatorPlugins: readonly AnyPlugin<'translator'>[] = [
  combined,
  phrase,
  ridge,
  mmr,
  mmrFsm,
  word,
];
