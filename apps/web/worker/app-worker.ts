import { z } from '@isogloss/core';
import { expose } from 'comlink';
import type { AppTools } from './api.js';

// The page's policy forbids the code that zod would compile.
z.config({ jitless: true });

// Each part loads when it is first called.
expose({
  read: async (...given) => (await import('./read.js')).read(...given),
  run: async (...given) => (await import('./run.js')).run(...given),
  align: async (...given) => (await import('./align-sentences.js')).align(...given),
  check: async (...given) => (await import('./check.js')).check(...given),
  write: async (...given) => (await import('./write.js')).write(...given),
} satisfies AppTools);
