import { type Context, type Encoder, IsoglossError } from '@isogloss/core';
import { splitSentences } from '@isogloss/segments';

/** The stage of progress that an encoder reports. */
export const ENCODING = 'Encoding';

/** The sentences whose vectors are in memory at once. */
const SENTENCES_AT_ONCE = 8192;

/** The vector of this text tells an encoder from others, under any name. Stored models depend on its wording. */
export const PROBE = 'The library opens at 9 on Monday.';
/** Between a model and its quantised form the cosine is about 0.99. */
const SAME_ENCODER = 0.97;

/** What a model keeps of its encoder. */
export type EncoderRecord = { readonly name: string; readonly probe: Float32Array };

export async function recordOf(encoder: Encoder, context: Context): Promise<EncoderRecord> {
  const [probe] = await encodeTexts(encoder, [PROBE], context);
  return { name: encoder.name, probe };
}

export function isSameProbe(a: Float32Array, b: Float32Array): boolean {
  return a.length === b.length && cosine(a, b) > SAME_ENCODER;
}

export function cosine(a: Float32Array, b: Float32Array): number {
  return a.reduce((sum, value, at) => sum + value * b[at], 0) / (Math.hypot(...a) * Math.hypot(...b) || 1);
}

/** Holds an encoder to its contract. */
export async function checkedVectors(
  encoder: Encoder,
  texts: readonly string[],
  context?: Context,
): Promise<Float32Array[]> {
  const vectors = await encoder.encode(texts, context);
  if (vectors.length === 1 && texts[0] === PROBE && vectors[0].every((value) => value === 0))
    throw new IsoglossError('plugin', `The encoder ${encoder.name} gave a vector of nothing but zeros.`, {
      remedy: 'Check that it runs a model for embeddings.',
    });
  const isSound = (vector: Float32Array): boolean =>
    vector.length > 0 && vector.length === vectors[0].length && vector.every(Number.isFinite);
  if (vectors.length === texts.length && vectors.every(isSound)) return vectors;
  const gave =
    vectors.length === texts.length
      ? 'vectors of different sizes, or with NaN or Infinity'
      : `${vectors.length} vectors for ${texts.length} texts`;
  throw new IsoglossError('plugin', `The encoder ${encoder.name} gave ${gave}.`);
}

/** A vector of unit length for each text, taken whole. A blank text gets zeros. */
export async function encodeTexts(
  encoder: Encoder,
  texts: readonly string[],
  context: Context,
): Promise<Float32Array[]> {
  if (texts.length === 0) return [];
  const tidy = texts.map((text) => text.normalize().trim());
  const distinct = [...new Set(tidy)].filter((text) => text !== '');
  const vectors = await checkedVectors(encoder, distinct.length > 0 ? distinct : [PROBE], context);
  const vectorOf = new Map(distinct.map((text, at) => [text, unit(vectors[at])]));
  return tidy.map((text) => vectorOf.get(text) ?? new Float32Array(vectors[0].length));
}

/**
 * Each text's vector is the mean of its sentences', so that all of a long one counts. They are weighted by the root of
 * their length, which did better than none or the length itself on dev pairs of captions and Wikipedia.
 */
export async function encodeBySentences(
  encoder: Encoder,
  texts: readonly string[],
  language: string,
  context: Context,
): Promise<Float32Array[]> {
  const sentences = texts.flatMap((text, owner) => {
    const found = splitSentences(text.normalize(), language);
    return (found.length > 0 ? found : [{ text }]).map(({ text }) => ({ text, owner }));
  });
  const sums: Float32Array[] = [];
  for (let from = 0; from < sentences.length; from += SENTENCES_AT_ONCE) {
    const run = sentences.slice(from, from + SENTENCES_AT_ONCE);
    const progress: Context['progress'] = (stage, done, total) =>
      stage === ENCODING
        ? context.progress(`${ENCODING} ${language}`, from + (run.length * done) / total, sentences.length)
        : context.progress(stage, done, total);
    const vectors = await encodeTexts(
      encoder,
      run.map(({ text }) => text),
      { ...context, progress },
    );
    for (const [at, { text, owner }] of run.entries()) {
      const weight = Math.sqrt(text.length);
      sums[owner] = vectors[at].map((value, column) => (sums[owner]?.[column] ?? 0) + weight * value);
    }
    progress(ENCODING, 1, 1);
  }
  return sums.map(unit);
}

function unit(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}
