import type { AnyPlugin } from '@isogloss/core';
import { jsonlReader } from './readers/jsonl.js';
import { museReader } from './readers/muse.js';
import { csvWriter, tsvWriter } from './writers/delimited.js';
import { jsonlWriter } from './writers/jsonl.js';

export const formatPlugins: readonly AnyPlugin[] = [
  jsonlReader,
  museReader,
  tsvWriter,
  csvWriter,
  jsonlWriter,
];
