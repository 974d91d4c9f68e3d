import type { SparseMatrix, Tokens } from '@isogloss/core';
import { multiplyTransposed, rowNorms, SparseBuilder } from '@isogloss/linalg';
import { tokensOf, wordsOf } from '../items.js';
import type { KernelFunction } from '../kernel-function.js';
import { remember } from '../remember.js';
import { ABSENT, placesIn, Trie } from './trie.js';

/** Adds `value` to the feature (parent, word), and returns that feature's number, to serve as a parent. */
export type Emit = (parent: number, word: number, value: number) => number;

/** Given the terms that word numbers stand for, lists the features of one document. */
export type FeatureMap = (terms: readonly string[]) => (words: Int32Array, emit: Emit) => void;

/**
 * ⟨φ(a), φ(b)⟩ for a feature map of unbounded size. Only the features that occur in `b` get a column,
 * since no other adds to the product. So the result is exact, also for words that training never saw.
 */
export function stringKernel(featureMap: FeatureMap): KernelFunction {
  const indexOf = remember((tokens: Tokens) => {
    const trie = new Trie(tokens.terms.length);
    const list = featureMap(tokens.terms);
    for (let item = 0; item + 1 < tokens.offsets.length; item++) {
      list(wordsOf(tokens, item), (parent, word) => trie.add(parent, word));
    }
    const places = placesIn(tokens.terms);
    const featuresOf = (other: Tokens): SparseMatrix => collect(other, featureMap, trie, places(other.terms));
    return { featuresOf, own: featuresOf(tokens) };
  });
  return {
    reads: 'tokens',
    gram(a, b, context) {
      const { featuresOf, own } = indexOf(tokensOf(b));
      return multiplyTransposed(featuresOf(tokensOf(a)), own, context);
    },
    diagonal: (view) => rowNorms(indexOf(tokensOf(view)).own).map((norm) => norm * norm),
  };
}

function collect(tokens: Tokens, featureMap: FeatureMap, trie: Trie, places: Int32Array): SparseMatrix {
  const features = new SparseBuilder(trie.size);
  const list = featureMap(tokens.terms);
  const emit: Emit = (parent, word, value) => {
    const feature = trie.find(parent, places[word]);
    if (feature !== ABSENT) features.add(feature, value);
    return feature;
  };
  for (let item = 0; item + 1 < tokens.offsets.length; item++) {
    list(wordsOf(tokens, item), emit);
    features.endRow();
  }
  return features.build();
}
