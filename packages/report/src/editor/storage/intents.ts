import type { Step } from '../model/history.js';
import type { Project, Row } from '../model/project.js';
import type { Intent } from './session.js';

const MOVED = 'These rows have changed meanwhile, so nothing was done.';

export function stepping(make: (project: Project) => Step | string): Intent {
  return (project) => {
    const step = make(project);
    return typeof step === 'string' ? step : { kind: 'step', step };
  };
}

/** Acts on a row wherever it has moved to, and never on another that has taken its place. */
export function atRow(row: Row, make: (rows: readonly Row[], at: number) => Step | string): Intent {
  return stepping(({ rows }) => {
    const at = rows.indexOf(row);
    return at < 0 ? MOVED : make(rows, at);
  });
}

/** For a step that was worked out, over some time, from these rows. */
export function ifUnchanged(rows: readonly Row[], step: Step | string): Intent {
  return stepping((project) => (project.rows === rows ? step : MOVED));
}
