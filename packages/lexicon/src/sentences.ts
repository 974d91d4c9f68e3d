import { allocate, bothSides, type Context, IsoglossError, type Sides, type Tokens } from '@isogloss/core';

type Sequences = Pick<Tokens, 'ids' | 'offsets'>;

export function countOf({ offsets }: Sequences): number {
  return offsets.length - 1;
}

export function wordsOf({ ids, offsets }: Sequences, index: number): Int32Array {
  return ids.subarray(offsets[index], offsets[index + 1]);
}

/** Empties the pairs that have a side with no words or too many. Every pair keeps its number. */
export function usablePairs(pairs: Sides<Tokens>, maxLength: number, context: Context): Sides<Tokens> {
  const [count, targets] = [countOf(pairs.source), countOf(pairs.target)];
  if (count !== targets) {
    throw new IsoglossError('input', `There are ${count} sources but ${targets} targets.`, {
      remedy: 'Give one target for each source.',
    });
  }
  const fits = ({ length }: Int32Array): boolean => length > 0 && length <= maxLength;
  const usable = Array.from(
    { length: count },
    (_, d) => fits(wordsOf(pairs.source, d)) && fits(wordsOf(pairs.target, d)),
  );
  const skipped = count - usable.filter(Boolean).length;
  if (skipped === count) {
    throw new IsoglossError('input', `No pair has from 1 to ${maxLength} words on each side.`, {
      remedy: 'Give pairs of sentences: `isogloss align --segments` finds them in documents.',
    });
  }
  if (skipped > 0) {
    context.note(
      `Left out ${skipped} of ${count} pairs, which have a side with no words or over ${maxLength}.`,
    );
  }
  return bothSides((side) => keepSentences(pairs[side], usable));
}

function keepSentences(tokens: Tokens, keep: readonly boolean[]): Tokens {
  const offsets = allocate(Int32Array, keep.length + 1);
  for (const [d, kept] of keep.entries())
    offsets[d + 1] = offsets[d] + (kept ? wordsOf(tokens, d).length : 0);
  const ids = allocate(Int32Array, offsets[keep.length]);
  for (const [d, kept] of keep.entries()) if (kept) ids.set(wordsOf(tokens, d), offsets[d]);
  return { terms: tokens.terms, ids, offsets };
}

/** Cuts each word to its first letters and drops its accents, so that its forms pool their counts. */
export function stemmed({ terms, ids, offsets }: Tokens, letters: number): Tokens {
  const stemIds = new Map<string, number>();
  const stemOf = terms.map((term) => {
    const bare = term
      .normalize('NFD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize();
    const stem = /\p{N}/u.test(term) ? term : [...bare].slice(0, letters).join('');
    if (!stemIds.has(stem)) stemIds.set(stem, stemIds.size);
    return stemIds.get(stem) as number;
  });
  return { terms: [...stemIds.keys()], ids: ids.map((id) => stemOf[id]), offsets };
}
