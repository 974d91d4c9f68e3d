// The worker of a self-contained page, which can load nothing later.
import { z } from '@isogloss/core';
import type { SentenceTools } from '@isogloss/report/editor';
import { expose } from 'comlink';
import { align } from './align-sentences.js';
import { check } from './check.js';
import { write } from './write.js';

// The page's policy forbids the code that zod would compile.
z.config({ jitless: true });

expose({ align, check, write } satisfies SentenceTools);
