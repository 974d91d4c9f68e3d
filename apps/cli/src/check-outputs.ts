import { resolve } from 'node:path';
import { IsoglossError, SIDES, type Sides } from '@isogloss/core';
import type { OutputFlags } from './options.js';

type Paths = readonly (string | undefined)[];

/** The format `parallel` names its own files, which are easily those of the corpus that is being read. */
export function resultFiles({ format, output }: OutputFlags, languages: Sides<string>): Paths {
  if ((typeof format === 'object' ? format.name : format) !== 'parallel') return [output];
  const names = SIDES.map((side) => output?.replace(/(\.gz)?$/i, (gzip) => `.${languages[side]}${gzip}`));
  return [...new Set(names)];
}

export function checkOutputs(inputs: Paths, outputs: Paths): void {
  const isFile = (path?: string): path is string => path !== undefined && !/^(-$|\/dev\/)/.test(path);
  const taken = new Set(inputs.filter(isFile).map((path) => resolve(path)));
  for (const path of outputs.filter(isFile)) {
    if (taken.has(resolve(path))) {
      throw new IsoglossError('usage', `Writing ${path} would replace an input or another output.`, {
        remedy: 'Choose another name.',
      });
    }
    taken.add(resolve(path));
  }
}
