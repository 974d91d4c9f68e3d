import type { Sides } from '@isogloss/core';

/** Whether the two sides differ in nothing but case, spacing and punctuation. */
export function isCopy({ source, target }: Sides<string>): boolean {
  const bare = (text: string): string =>
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s\p{P}]+/gu, '');
  return bare(source) === bare(target);
}

/** Two pairs repeat each other if they have the same key: the same two texts, but for spacing and Unicode form. */
export function repeatKey({ source, target }: Sides<string>): string {
  return [source, target].map((text) => text.normalize().replace(/\s+/g, ' ')).join('\n');
}
