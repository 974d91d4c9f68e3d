import { seededRandom } from '@isogloss/core';
import { dense } from '@isogloss/linalg';
import { flow } from '@isogloss/selection';
import { expect, test } from 'vitest';
import { assign, candidatesOf, fitCalibration, NO_HUBNESS } from '../src/index.js';

const [DEV, JOB] = [150, 900];

/** A quarter of the documents follow one of four formulas, and score like mates with all others that do. */
function scoresOf(size, mates, seed) {
  const random = seededRandom(seed);
  const formulaOf = (row) => (row % 4 === 0 ? row % 16 : Number.NaN);
  const values = Float32Array.from({ length: size * size }, (_, at) => {
    const [i, j] = [Math.floor(at / size), at % size];
    const isAlike = (i === j && i < mates) || formulaOf(i) === formulaOf(j);
    return random.normal() + (isAlike ? 8 : 0);
  });
  return dense(size, size, values);
}

const calibration = fitCalibration(
  scoresOf(DEV, DEV, 1),
  Int32Array.from({ length: DEV }, (_, row) => row),
  NO_HUBNESS,
  1,
);

function sureLinks(scores, calibratedOn) {
  const options = {
    hubness: NO_HUBNESS,
    calibration,
    calibratedOn,
    matcher: flow.create(),
    allPaired: false,
  };
  return assign(candidatesOf(scores, NO_HUBNESS), options).links.filter(
    ({ probability }) => probability >= 0.5,
  );
}

test('in a large job, a pair with no rivals is trusted although others score as high in bunches', () => {
  const scores = scoresOf(JOB, JOB / 2, 2);
  const findable = (3 / 4) * (JOB / 2);
  expect(sureLinks(scores).length).toBeLessThan(findable / 10);
  const links = sureLinks(scores, DEV);
  expect(links.filter(({ source, target }) => source === target).length).toBeGreaterThan(0.9 * findable);
  expect(links.filter(({ source, target }) => source !== target).length).toBeLessThan(findable / 20);
});

test('bunches alone make next to no pair', () => {
  expect(sureLinks(scoresOf(JOB, 0, 3), DEV).length).toBeLessThan(JOB / 100);
});

test('a job no larger than the calibration is left as it is', () => {
  const scores = scoresOf(DEV, DEV, 4);
  expect(sureLinks(scores, DEV)).toEqual(sureLinks(scores));
});
