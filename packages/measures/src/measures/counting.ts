import { type Contingency, defineMeasure, definePlugin, z } from '@isogloss/core';

/** Eq. 3, in nats. It is also high for words that avoid each other, so those get a minus sign. */
function mutualInformation({ n11, n10, n01, n00 }: Contingency): number {
  const n = n11 + n10 + n01 + n00;
  const cell = (both: number, row: number, column: number): number =>
    both > 0 ? both * Math.log((both * n) / (row * column)) : 0;
  const sum =
    cell(n11, n11 + n10, n11 + n01) +
    cell(n10, n11 + n10, n10 + n00) +
    cell(n01, n01 + n00, n11 + n01) +
    cell(n00, n01 + n00, n10 + n00);
  return (Math.sign(n11 * n00 - n10 * n01) * sum) / n;
}

/** Eq. 4. It is 0/0 for a word that is in every document, which says nothing: 0. */
function yuleOmega({ n11, n10, n01, n00 }: Contingency): number {
  const [agree, differ] = [Math.sqrt(n00 * n11), Math.sqrt(n01 * n10)];
  return agree + differ > 0 ? (agree - differ) / (agree + differ) : 0;
}

function diceCoefficient({ n11, n10, n01 }: Contingency): number {
  return (2 * n11) / (2 * n11 + n10 + n01);
}

export const mi = defineMeasure({
  name: 'mi',
  description: 'Mutual information, negative for words that avoid each other',
  module: import.meta.url,
  score: mutualInformation,
});

export const llr = defineMeasure({
  name: 'llr',
  description: "Dunning's log-likelihood ratio G², negative for words that avoid each other",
  module: import.meta.url,
  score: (counts) => 2 * (counts.n11 + counts.n10 + counts.n01 + counts.n00) * mutualInformation(counts),
});

export const pmi = defineMeasure({
  name: 'pmi',
  description: 'Pointwise mutual information',
  module: import.meta.url,
  score: ({ n11, n10, n01, n00 }) => Math.log((n11 * (n11 + n10 + n01 + n00)) / ((n11 + n10) * (n11 + n01))),
});

export const dice = defineMeasure({
  name: 'dice',
  description: "Dice's coefficient",
  module: import.meta.url,
  score: diceCoefficient,
});

export const yule = definePlugin('measure', {
  name: 'yule',
  description: "Yule's ω, the coefficient of colligation",
  module: import.meta.url,
  options: {
    tieBreak: z
      .number()
      .min(0)
      .max(1)
      .default(1e-4)
      .describe("The share of the score that depends on Dice's coefficient. 0 gives ω itself"),
  },
  // ω is 1 whenever one word never occurs without the other, however common that other is.
  create: ({ tieBreak }) => ({
    score: (counts: Contingency) => yuleOmega(counts) * (1 - tieBreak * (1 - diceCoefficient(counts))),
  }),
});
