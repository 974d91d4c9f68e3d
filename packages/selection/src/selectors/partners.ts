import { type Scores, z } from '@isogloss/core';

export const partnersOption = z
  .int()
  .min(1)
  .default(2)
  .describe('Partners for each word. Within one language the word itself is one of them');

export function otherPartners(k: number, { monolingual }: Scores): number {
  return monolingual ? k - 1 : k;
}
