import { reviewPage } from '@isogloss/report';
import type { Alignment } from '../../align/alignment.js';
import { checkKeys, type Keys } from '../../inputs/option-keys.js';
import { type AlignmentReportOptions, reviewOf } from './review-of.js';

const KEYS: Keys<AlignmentReportOptions> = { languages: true, model: true, reviewed: true, threshold: true };

/** A self-contained HTML page on which to review an alignment. What it exports is the next round's `reviewed`. */
export async function alignmentReport(
  alignment: Alignment,
  options: AlignmentReportOptions,
): Promise<string> {
  checkKeys('alignmentReport', options, KEYS);
  return reviewPage(await reviewOf(alignment, options));
}
