import {
  bothSides,
  type Encoder,
  IsoglossError,
  primaryLanguage,
  SIDES,
  type Side,
  type Sides,
} from '@isogloss/core';
import { columnMeans, fromRows } from '@isogloss/linalg';
import type { Setting } from '../../model/embedder.js';
import { cosine, encodeBySentences } from '../../model/encoding.js';
import { Scorer } from '../../model/scorer.js';
import { VectorSupply } from '../../model/vector-supply.js';
import { scoreKnown } from '../../search/known-pairs.js';

/** An outside score for each pair, on any scale. The judge learns how far to trust it. */
export type Opinions = (pairs: readonly Sides<string>[]) => Promise<number[]>;

type Reading = Pick<Setting, 'languages' | 'encoder' | 'context'>;

/** The mean vector of a language is taken from this many units. */
const MOST_AVERAGED = 500;

/** A model keeps some of the pairs that it was trained with, which shows whether it has seen this memory. */
export async function opinionsOfModel(
  { data, setting, choices }: Scorer,
  sample: readonly Sides<string>[],
  { languages, encoder = setting.encoder, context }: Reading,
): Promise<Opinions | undefined> {
  if (SIDES.some((side) => primaryLanguage(setting.languages[side]) !== primaryLanguage(languages[side]))) {
    throw new IsoglossError(
      'usage',
      `The model is for ${setting.languages.source},${setting.languages.target}, and the pairs are ${languages.source},${languages.target}.`,
    );
  }
  const seen = bothSides((side) => new Set(data.references[side].map(({ text }) => text)));
  const shared = sample.filter((pair) => SIDES.every((side) => seen[side].has(pair[side]))).length;
  if (shared > seen.source.size / 100) {
    context.note(
      'The model was trained on some of these pairs, and would vouch for their faults, so it is not used.',
    );
    return encoder && opinionsOfEncoder(sample, { languages, encoder, context });
  }
  const supply = await VectorSupply.open({ ...setting, encoder, context }, choices);
  const quiet = new Scorer(data, { ...setting, context: { ...setting.context, note: () => {} } });
  return async (pairs) =>
    scoreKnown(
      quiet,
      await supply.pairs(pairs.map((pair) => bothSides((side) => ({ id: '', text: pair[side] })))),
    );
}

/** The cosine of the two sides' vectors, each less the mean of its language. */
export async function opinionsOfEncoder(
  sample: readonly Sides<string>[],
  { languages, encoder, context }: Reading & { readonly encoder: Encoder },
): Promise<Opinions | undefined> {
  if (sample.length === 0) return undefined;
  async function encode(pairs: readonly Sides<string>[]): Promise<Sides<Float32Array[]>> {
    const ofSide = (side: Side): Promise<Float32Array[]> =>
      encodeBySentences(
        encoder,
        pairs.map((pair) => pair[side]),
        languages[side],
        context,
      );
    return { source: await ofSide('source'), target: await ofSide('target') };
  }
  const first = await encode(sample.slice(0, MOST_AVERAGED));
  const means = bothSides((side) => columnMeans(fromRows(first[side])));
  return async (pairs) => {
    const vectors = await encode(pairs);
    return pairs.map((_, row) => {
      const { source, target } = bothSides((side) =>
        vectors[side][row].map((value, at) => value - means[side][at]),
      );
      return cosine(source, target);
    });
  };
}
