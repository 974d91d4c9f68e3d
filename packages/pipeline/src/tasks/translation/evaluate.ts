import { IsoglossError } from '@isogloss/core';
import { type BleuResult, bleu } from '@isogloss/evaluation';
import { collectPairs, type Many, type PairInput } from '../../inputs/documents.js';
import type { TranslationModel } from './model.js';

/** Translates each pair's source and scores it against its target: with case ignored, and then with case. */
export async function evaluateTranslator(
  model: TranslationModel,
  inputs: Many<PairInput>,
): Promise<BleuResult[]> {
  const pairs = await collectPairs(inputs);
  if (pairs.length === 0) throw new IsoglossError('input', 'There are no pairs to evaluate on.');
  const translations = await model.translate(pairs.map(({ source }) => source.text));
  const references = pairs.map(({ target }) => target.text);
  return [false, true].map((caseSensitive) => bleu(translations, references, { caseSensitive }));
}
