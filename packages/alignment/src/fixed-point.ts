const BISECTIONS = 9;

/**
 * A share with f(share) = share, by bisection, for a costly f that rises from [0, 1] to [0, 1]. Since it rises, no
 * such share lies between x and f(x). So where f is flat, as in an easy job, most steps need not ask it.
 */
export function fixedPoint(f: (share: number) => number): number {
  let [low, high] = [0, 1];
  let [least, most] = [0, 1];
  for (let step = 0; step < BISECTIONS; step++) {
    const middle = (low + high) / 2;
    if (least <= middle && middle <= most) {
      const image = f(middle);
      if (image > middle) least = image;
      else most = image;
    }
    if (middle < least) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}
