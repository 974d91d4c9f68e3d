import { defineMeasure } from '@isogloss/core';

export default defineMeasure({
  name: 'jaccard',
  score: ({ n11, n10, n01 }) => n11 / (n11 + n10 + n01),
});
