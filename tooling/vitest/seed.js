import fc from 'fast-check';

fc.configureGlobal({ seed: 1936, numRuns: 50 });
