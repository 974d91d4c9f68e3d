import { type Calibration, UNCALIBRATED } from './calibration.js';
import type { Candidates } from './candidates.js';
import type { Hubness } from './hubness.js';

/** @deprecated `assign` fits itself to each job. Give it `UNCALIBRATED`. */
export function inferCalibration(
  _candidates: Candidates,
  _hubness: Hubness,
  _allPaired: boolean,
): Calibration {
  return UNCALIBRATED;
}

/** @deprecated `assign` fits itself to each job. Give it the calibration as it is. */
export function recentre(calibration: Calibration, _candidates: Candidates, _hubness: Hubness): Calibration {
  return calibration;
}
