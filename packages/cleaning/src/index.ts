import type { AnyPlugin } from '@isogloss/core';
import { numbers } from './checks/numbers.js';
import { placeholders } from './checks/placeholders.js';
import { encoding, untranslated, words } from './checks/text.js';

export { numbers as numbersCheck } from './checks/numbers.js';
export { createJudge, type Finding, type JudgeOptions, runChecks, type Verdict } from './judge.js';
export { type Knowledge, type LearnOptions, learn } from './model/learn.js';

export const checkPlugins: readonly AnyPlugin<'check'>[] = [
  words,
  encoding,
  untranslated,
  numbers,
  placeholders,
];
