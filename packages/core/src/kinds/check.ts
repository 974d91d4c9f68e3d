import type { Sides } from '../documents.js';
import { definePlugin, type Plugin } from '../plugin.js';

/** Looks for one kind of fault in a translation and its source. */
export interface Check {
  /** The fault, in a few plain words: "numbers differ". */
  readonly reason: string;
  /** The probability that the pair has the fault. True is 1, and false is 0. */
  suspect(pair: Sides<string>, languages: Sides<string>): number | boolean;
}

/** The short way to define a check that has no options. */
export function defineCheck(
  definition: Check & { readonly name: string; readonly description?: string; readonly module?: string },
): Plugin<'check', Record<never, never>> {
  const { name, description, module, ...check } = definition;
  return definePlugin('check', { name, description, module, create: () => check });
}
