import type { AnyPlugin } from '@isogloss/core';
import { fsm } from './strings/fsm.js';
import { spectrum } from './strings/spectrum.js';
import { gaussian, linear, polynomial } from './vector-kernels.js';

export { defineKernel, type KernelDefinition } from './define-kernel.js';
export type { KernelFamily, KernelFunction } from './kernel-function.js';
export { fsm, gaussian, linear, polynomial, spectrum };

export const kernelPlugins: readonly AnyPlugin<'kernel'>[] = [linear, polynomial, gaussian, spectrum, fsm];
