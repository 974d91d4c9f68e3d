import type { Check } from './check.js';
import type { Classifier } from './classifier.js';
import type { Encoder } from './encoder.js';
import type { Kernel } from './kernel.js';
import type { Matcher } from './matcher.js';
import type { Measure } from './measure.js';
import type { Metric } from './metric.js';
import type { Reader } from './reader.js';
import type { Selector } from './selector.js';
import type { Signal } from './signal.js';
import type { Solver } from './solver.js';
import type { Tokenizer } from './tokenizer.js';
import type { Translator } from './translator.js';
import type { Weighting } from './weighting.js';
import type { Writer } from './writer.js';

/** What `create` returns, for each kind of plugin. */
export interface Kinds {
  reader: Reader;
  writer: Writer;
  tokenizer: Tokenizer;
  weighting: Weighting;
  measure: Measure;
  selector: Selector;
  matcher: Matcher;
  kernel: Kernel;
  solver: Solver;
  signal: Signal;
  classifier: Classifier;
  translator: Translator;
  metric: Metric;
  check: Check;
  encoder: Encoder;
}

export type Kind = keyof Kinds;

export const KINDS: readonly Kind[] = [
  'reader',
  'writer',
  'tokenizer',
  'weighting',
  'measure',
  'selector',
  'matcher',
  'kernel',
  'solver',
  'signal',
  'classifier',
  'translator',
  'metric',
  'check',
  'encoder',
];
