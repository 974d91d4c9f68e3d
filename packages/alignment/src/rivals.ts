import { type Calibration, logRatio } from './calibration.js';
import type { Candidates } from './candidates.js';

// A calibration judges a pair by its own margin, and there is a limit to what that can prove: documents on one
// formula give thousands of high non-mates in a large job. But those come in bunches, and a mate mostly stands
// alone. The constants were chosen on pools from the training and dev pairs of four corpora.

/** Other candidates of either document are a pair's rivals if they come within this of its margin. */
const REACH = 2.5;
/** The shape of the gamma distribution of a pair's rate of rivals. It is small, as they come in bunches. */
const SHAPE = 0.1;
/** How far a source's ratios are dealt out anew by the softmax of its margins, which fusion fitted. */
const SOFTMAX_SHARE = 0.5;
/** All this counts for nothing in a job of the calibration's own size, and in full from this many times that. */
const FULL_FROM = 4;

/**
 * Each candidate's log ratio, in a job larger than the pool of `calibratedOn` pairs that the calibration saw.
 * By the gamma–Poisson posterior, a ratio gains the factor (SHAPE + rivals expected) / (SHAPE + rivals found).
 */
export function ratiosAmongRivals(
  { lists, target }: Candidates,
  margins: readonly (readonly number[])[],
  calibration: Calibration,
  calibratedOn: number,
): number[][] {
  const ratios = margins.map((row) => row.map((margin) => logRatio(calibration, margin)));
  const [sources, targets] = [lists.length, target.crowds.length];
  const weight = Math.min(1, Math.log(Math.max(sources, targets) / calibratedOn) / Math.log(FULL_FROM));
  if (!(weight > 0)) return ratios;
  const ofTargets = target.crowds.map((): number[] => []);
  for (const [i, list] of lists.entries())
    for (const [at, { document }] of list.entries()) ofTargets[document].push(margins[i][at]);
  const columns = ofTargets.map(ascending);
  const chanceOfReaching = tailOfNonMates(calibration);
  return lists.map((list, i) => {
    const row = ascending(margins[i]);
    const own = list.map(({ document }, at) => {
      // Below a source's last candidate, nothing is known of its rivals.
      const bar = Math.max(margins[i][at] - REACH, row[0]);
      const found = countFrom(row, bar) + countFrom(columns[document], bar) - 2;
      const expected = (sources + targets) * chanceOfReaching(bar);
      return ratios[i][at] + weight * Math.log((SHAPE + expected) / (SHAPE + found));
    });
    const blended = own.map((ratio, at) => ratio + weight * SOFTMAX_SHARE * (margins[i][at] - ratio));
    const shift = logSum(own) - logSum(blended);
    return blended.map((ratio) => ratio + shift);
  });
}

/** The share of non-mates whose margin reaches a bar: that of the mates, each over its ratio. */
function tailOfNonMates(calibration: Calibration): (bar: number) => number {
  const { mateMargins } = calibration;
  const steps = mateMargins.length - 1;
  const within = (step: number, bar: number): number => {
    const [from, to] = [Math.max(bar, mateMargins[step]), mateMargins[step + 1]];
    const part = to > mateMargins[step] ? (to - from) / (to - mateMargins[step]) : 1;
    return (part / steps) * Math.exp(-logRatio(calibration, (from + to) / 2));
  };
  const beyond = new Float64Array(steps + 1);
  for (let step = steps - 1; step >= 0; step--)
    beyond[step] = beyond[step + 1] + within(step, mateMargins[step]);
  return (bar) => {
    const next = Math.max(1, mateMargins.length - countFrom(mateMargins, bar));
    return next > steps ? 0 : Math.min(1, within(next - 1, bar) + beyond[next]);
  };
}

function ascending(values: readonly number[]): Float64Array {
  return new Float64Array(values).sort();
}

/** How many of some ascending values reach the bar. */
function countFrom(values: ArrayLike<number>, bar: number): number {
  let low = 0;
  for (let high = values.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (values[middle] < bar) low = middle + 1;
    else high = middle;
  }
  return values.length - low;
}

function logSum(logs: readonly number[]): number {
  const peak = Math.max(...logs);
  return peak + Math.log(logs.reduce((sum, value) => sum + Math.exp(value - peak), 0));
}
