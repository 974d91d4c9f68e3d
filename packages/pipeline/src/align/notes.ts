import { SIDES } from '@isogloss/core';
import type { Setting } from '../model/embedder.js';
import { counted } from '../model/notes.js';
import type { Result } from './alignment.js';
import type { AlignSettings } from './options.js';

const KINDS = {
  translations: ' They are translations: their sentences line up.',
  comparable: ' They are comparable texts: their sentences do not line up.',
  unknown: '',
};

/** Tells the user what the job concluded, and what would help where documents stayed unmatched. */
export function noteOutcome(result: Result, settings: AlignSettings, { context, languages }: Setting): void {
  const { matches, belowThreshold, unmatched, duplicates, conclusion } = result;
  if (duplicates.length > 0) {
    const [{ id, original }] = duplicates;
    const more = duplicates.length > 1 ? ', and so on. --duplicates lists them' : '';
    context.note(
      `Found ${counted(duplicates.length, 'near-duplicate')}: "${id}" repeats "${original}"${more}.`,
    );
  }
  if (conclusion.modelFits === false)
    context.note(
      'The model does not fit these texts: they have many words that its own lack. The probabilities rest on this job alone. ' +
        'Train on texts like these, or try --langs with no model.',
    );
  if (matches.length + belowThreshold.length === 0) return;
  const likely = matches.filter(({ score }) => score >= 0.5).length;
  const kind = likely === 0 || settings.expect !== undefined ? '' : KINDS[conclusion.kind];
  const share = settings.allPaired
    ? ''
    : ` About ${Math.round(100 * conclusion.matedShare)}% of the smaller side seems to have a mate.`;
  const left = SIDES.filter((side) => unmatched[side].length > 0).map(
    (side) => `${unmatched[side].length.toLocaleString('en')} in ${languages[side]}`,
  );
  const found =
    matches.length === 0
      ? `No pair reaches the threshold of ${settings.threshold}: the best of ${counted(belowThreshold.length, 'pair')} has ${belowThreshold[0].score.toFixed(2)}.`
      : `Found ${counted(matches.length, 'pair')} of documents${likely < matches.length && !settings.allPaired ? `, ${matches.length - likely} of them less likely than not` : ''}.${kind}${share}${left.length > 0 ? ` Unmatched: ${left.join(' and ')}.` : ''}`;
  context.note(`${found}${adviceOn(result, likely)}`);
  if (
    likely > 0 &&
    conclusion.kind !== 'translations' &&
    !conclusion.modelFits &&
    conclusion.matedShare < 0.5
  )
    context.note(
      'Without a model that fits them, texts on one subject can stand out like this by chance. Many of these pairs may be wrong: check them with --report.',
    );
}

function adviceOn({ matches, belowThreshold, conclusion }: Result, likely: number): string {
  const expected = conclusion.matedShare * (matches.length + belowThreshold.length);
  if (likely > 0 && likely >= 0.9 * expected - 1) return '';
  const more =
    conclusion.modelFits === undefined
      ? 'A dictionary (--dictionary), known pairs with --pairs, or a model'
      : 'A model trained on more pairs';
  const listed =
    belowThreshold.length > 0
      ? ' Lower --threshold to list the best guesses, or give --all-paired if all documents have mates.'
      : '';
  return `${likely === 0 ? ' Nothing links the two sides clearly.' : ' Many mates are too faint to be sure of.'} ${more} would help.${listed}`;
}
