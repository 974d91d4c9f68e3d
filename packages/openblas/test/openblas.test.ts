import { type Backend, isIsoglossError, serialTeam } from '@isogloss/core';
import { openblasBackend } from '@isogloss/openblas';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { describeBackend } from '../../linalg/test/backend-suite.js';

function installedBackend(): Backend | undefined {
  try {
    return openblasBackend({ threads: 1 });
  } catch (error) {
    if (isIsoglossError(error) && error.code === 'system') return undefined;
    throw error;
  }
}

const backend = installedBackend();
afterEach(() => vi.unstubAllEnvs());

describe('OpenBLAS', () => {
  if (backend !== undefined) describeBackend({ team: serialTeam, backend });
  else it('passes the suite of every back end', ({ skip }) => skip('OpenBLAS is not installed'));
});

it('says how to get a library that is missing', () => {
  vi.stubEnv('ISOGLOSS_OPENBLAS', 'libabsent.so');
  expect(() => openblasBackend()).toThrow(/"libabsent\.so".*apt-get install libopenblas0/s);
});

it('refuses a thread count below one', () => {
  expect(() => openblasBackend({ threads: 0 })).toThrow('cannot be 0');
});
