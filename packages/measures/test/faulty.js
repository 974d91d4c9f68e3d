import { defineMeasure } from '@isogloss/core';

export const undefinedRatio = defineMeasure({ name: 'ratio', module: import.meta.url, score: () => 0 / 0 });

export const thrower = defineMeasure({
  name: 'thrower',
  module: import.meta.url,
  score() {
    throw new Error('out of order');
  },
});
