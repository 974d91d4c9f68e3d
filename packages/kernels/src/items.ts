import { IsoglossError, type Tokens, type View } from '@isogloss/core';
import { selectRows, zeros } from '@isogloss/linalg';
import type { KernelFunction } from './kernel-function.js';

/** Some items of a view, with only the part that a kernel reads. */
export function selectItems(view: View, items: ArrayLike<number>, reads: KernelFunction['reads']): View {
  if (reads === 'matrix') return { matrix: selectRows(view.matrix, items) };
  return { matrix: zeros(items.length, 0), tokens: selectTokens(tokensOf(view), items) };
}

export function allItems({ matrix }: View): Int32Array {
  return new Int32Array(matrix.rows).map((_, item) => item);
}

export function tokensOf({ tokens }: View): Tokens {
  if (tokens !== undefined) return tokens;
  throw new IsoglossError('usage', 'A string kernel reads words in order, and this view has no tokens.', {
    remedy: 'For numeric views, use the linear, polynomial or gaussian kernel.',
  });
}

export function wordsOf({ ids, offsets }: Tokens, item: number): Int32Array {
  return ids.subarray(offsets[item], offsets[item + 1]);
}

function selectTokens(tokens: Tokens, items: ArrayLike<number>): Tokens {
  const renumbered = new Map<number, number>();
  const ids: number[] = [];
  const offsets = new Int32Array(items.length + 1);
  for (let at = 0; at < items.length; at++) {
    for (const word of wordsOf(tokens, items[at])) {
      const id = renumbered.get(word) ?? renumbered.size;
      renumbered.set(word, id);
      ids.push(id);
    }
    offsets[at + 1] = ids.length;
  }
  return {
    terms: Array.from(renumbered.keys(), (word) => tokens.terms[word]),
    ids: Int32Array.from(ids),
    offsets,
  };
}
