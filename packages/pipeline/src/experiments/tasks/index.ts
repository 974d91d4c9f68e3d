import { IsoglossError } from '@isogloss/core';
import type { ExperimentTask } from '../task.js';
import { classifyTask } from './classify.js';
import { retrieveTask } from './retrieve.js';
import { syntheticTask } from './synthetic.js';
import { translateTask } from './translate.js';

export const TASKS: ReadonlyMap<string, ExperimentTask> = new Map([
  ['retrieve', retrieveTask],
  ['synthetic', syntheticTask],
  ['classify', classifyTask],
  ['translate', translateTask],
]);

export function taskNamed(name: string): ExperimentTask {
  const task = TASKS.get(name);
  if (task === undefined) throw new IsoglossError('usage', `There is no task named "${name}".`);
  return task;
}
