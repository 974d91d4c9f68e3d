import { IsoglossError } from '@isogloss/core';

/**
 * The mean, over the relevant items, of the precision among all items that score at least as high.
 * An item that ties with others so takes the last place among them. With none relevant, it is 0.
 */
export function averagePrecision(scores: ArrayLike<number>, relevant: ArrayLike<boolean>): number {
  if (scores.length !== relevant.length) {
    throw new IsoglossError('usage', `There are ${scores.length} scores and ${relevant.length} judgements.`);
  }
  const order = Array.from(scores, (_, item) => item);
  const broken = order.find((item) => Number.isNaN(scores[item]));
  if (broken !== undefined) throw new IsoglossError('input', `Score ${broken + 1} is NaN.`);
  order.sort((a, b) => scores[b] - scores[a]);

  let [found, credited, sum] = [0, 0, 0];
  for (const [place, item] of order.entries()) {
    if (relevant[item]) found++;
    if (place + 1 < order.length && scores[order[place + 1]] === scores[item]) continue;
    sum += ((found - credited) * found) / (place + 1);
    credited = found;
  }
  return found === 0 ? 0 : sum / found;
}
