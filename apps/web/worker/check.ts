import { checkPlugins, runChecks } from '@isogloss/cleaning';
import { createRegistry, SIDES } from '@isogloss/core';
import type { SentenceTools } from '@isogloss/report/editor';

const registry = createRegistry(checkPlugins);
const checks = checkPlugins.map(({ name }) => registry.create('check', name));

export const check: SentenceTools['check'] = async (pairs, languages) =>
  pairs.map((pair) =>
    SIDES.some((side) => pair[side].trim() === '')
      ? []
      : runChecks(pair, { languages, checks })
          .filter(({ suspicion }) => suspicion >= 0.5)
          .map(({ reason }) => reason),
  );
