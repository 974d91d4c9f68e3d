import { parseState, type Tokens, viewSchema, z } from '@isogloss/core';
import { defineKernel } from '../define-kernel.js';
import { allItems, selectItems, tokensOf, wordsOf } from '../items.js';
import { type FeatureMap, stringKernel } from './string-kernel.js';
import { ABSENT, placesIn, ROOT, Trie } from './trie.js';

export const fsm = defineKernel({
  name: 'fsm',
  description: 'The Fisher kernel of a finite state machine whose states are frequent word sequences',
  options: {
    order: z.int().min(1).max(32).default(6).describe('The most words in a state'),
    minCount: z.int().min(1).default(3).describe('How often a sequence must occur to be a state'),
    smoothing: z.number().positive().default(1).describe('c, which is added to the count of each transition'),
  },
  family: ({ order, minCount, smoothing }) => ({
    // The training words are smaller than the machine, and it is rebuilt from them in linear time.
    learn: (view) => selectItems(view, allItems(view), 'tokens'),
    open(learnt) {
      const corpus = tokensOf(parseState(viewSchema, learnt));
      return stringKernel(fisherScores(corpus, frequentSequences(corpus, order, minCount), smoothing));
    },
  }),
});

function documentsOf(corpus: Tokens): Int32Array[] {
  return Array.from({ length: corpus.offsets.length - 1 }, (_, item) => wordsOf(corpus, item));
}

/** Σ, a length at a time: only a frequent sequence can be extended to a frequent one. */
function frequentSequences(corpus: Tokens, order: number, minCount: number): Trie {
  const states = new Trie(corpus.terms.length);
  const documents = documentsOf(corpus);
  const startingAt = documents.map((words) => new Int32Array(words.length).fill(ROOT));
  for (let length = 0; length < order; length++) {
    const seen = new Trie(corpus.terms.length);
    const counts = new Int32Array(corpus.ids.length + 1);
    const advance = (next: (state: number, word: number) => number): void => {
      for (const [item, words] of documents.entries()) {
        startingAt[item] = startingAt[item].map((state, at) =>
          state === ABSENT || at + length >= words.length ? ABSENT : next(state, words[at + length]),
        );
      }
    };
    advance((state, word) => {
      counts[seen.add(state, word)]++;
      return state;
    });
    advance((state, word) => (counts[seen.find(state, word)] >= minCount ? states.add(state, word) : ABSENT));
  }
  return states;
}

/** The state before each word: the longest sequence in Σ that ends there. */
function statesBefore(words: Int32Array, states: Trie): Int32Array {
  let suffixes = [ROOT];
  return words.map((word) => {
    const [longest] = suffixes;
    suffixes = [...suffixes.map((state) => states.find(state, word)).filter((next) => next !== ABSENT), ROOT];
    return longest;
  });
}

/** U₍ᵤ,ₐ₎(s) = tf((u, a), s) / √p, with p = (f₍ᵤ,ₐ₎ + c) / (|A|c + Σₐ f₍ᵤ,ₐ₎). */
function fisherScores(corpus: Tokens, states: Trie, smoothing: number): FeatureMap {
  const alphabet = Math.max(1, corpus.terms.length);
  const transitions = new Trie(alphabet);
  const taken = new Int32Array(corpus.ids.length + 1);
  const left = new Int32Array(states.size);
  for (const words of documentsOf(corpus)) {
    for (const [at, state] of statesBefore(words, states).entries()) {
      taken[transitions.add(state, words[at])]++;
      left[state]++;
    }
  }
  const probability = (state: number, word: number): number => {
    const transition = transitions.find(state, word);
    return (
      ((transition === ABSENT ? 0 : taken[transition]) + smoothing) / (alphabet * smoothing + left[state])
    );
  };

  const placesOf = placesIn(corpus.terms);
  return (terms) => {
    const places = placesOf(terms);
    return (words, emit) => {
      const known = words.map((word) => places[word]);
      for (const [at, state] of statesBefore(known, states).entries()) {
        emit(state, words[at], 1 / Math.sqrt(probability(state, known[at])));
      }
    };
  };
}
