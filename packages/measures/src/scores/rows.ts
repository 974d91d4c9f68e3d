import {
  type AnyPlugin,
  type Configured,
  IsoglossError,
  instantiate,
  isIsoglossError,
  type MeasureInput,
  messageOf,
  type ScoreRow,
} from '@isogloss/core';
import { contingencyRows } from './contingency.js';

export type ConfiguredMeasure = Configured<AnyPlugin<'measure'>>;

/** The rows of a measure of either form, checked, so that a fault is reported under the measure's name. */
export function openRows(configured: ConfiguredMeasure, input: MeasureInput): (row: number) => ScoreRow {
  function blamed<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      if (isIsoglossError(cause)) throw cause;
      const problem = `The measure "${configured.plugin.name}" failed: ${messageOf(cause)}`;
      throw new IsoglossError('plugin', problem, { cause });
    }
  }
  const rowAt = blamed(() => {
    const measure = instantiate(configured);
    if ('open' in measure) return measure.open(input);
    if ('score' in measure) return contingencyRows(measure, input);
    throw new Error('it has neither `score` nor `open`.');
  });
  return (row) => blamed(() => checked(rowAt(row), row, input));
}

const LARGEST_FLOAT32 = 3.4e38;

function checked(scored: ScoreRow, row: number, { rows, columns }: MeasureInput): ScoreRow {
  const { indices, scores } = scored;
  const limit = columns.terms.length;
  for (let at = 0, previous = -1; at < indices.length; previous = indices[at++]) {
    if (!(indices[at] > previous && indices[at] < limit)) {
      throw new Error(`the columns for "${rows.terms[row]}" must ascend, and stay below ${limit}.`);
    }
    if (!(Math.abs(scores[at]) <= LARGEST_FLOAT32)) {
      const pair = `"${rows.terms[row]}" and "${columns.terms[indices[at]]}"`;
      throw new Error(`it gave ${scores[at]} for ${pair}. A score must be a finite 32-bit number.`);
    }
  }
  return scored;
}
