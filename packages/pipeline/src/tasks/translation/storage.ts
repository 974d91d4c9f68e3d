import { parseState, type ResolvedChoice, stateSchema, z } from '@isogloss/core';
import { readStored, writeStored } from '@isogloss/formats';
import { restoreTypography } from '@isogloss/translate';
import { checkKeys, RUN_KEYS } from '../../inputs/option-keys.js';
import type { RunOptions } from '../../inputs/run-options.js';
import { withDefaults } from '../../runtime/runtime.js';
import { partsOf, type TranslationModel, translationModel } from './model.js';

const FORMAT = { type: 'translator', version: 1 } as const;

const savedSchema = z.object({
  languages: z.object({ source: z.string(), target: z.string() }),
  method: z.looseObject({ name: z.string() }).transform((method) => method as ResolvedChoice),
  fitted: stateSchema,
  typography: stateSchema,
  vocabulary: z.array(z.string()),
  trainingPairs: z.int(),
  devPairs: z.int(),
});

/** Writes the file whole or not at all. */
export async function saveTranslator(model: TranslationModel, path: string): Promise<void> {
  const parts = partsOf(model);
  await writeStored(path, {
    ...FORMAT,
    state: { ...parts, fitted: parts.fitted.save(), typography: parts.typography.save() },
  });
}

/** The file holds no code: a third-party translator that it names must be in the registry. */
export async function loadTranslator(path: string, options: RunOptions = {}): Promise<TranslationModel> {
  checkKeys('loadTranslator', options, RUN_KEYS);
  const { registry, context } = withDefaults(options);
  const saved = parseState(savedSchema, (await readStored(path, FORMAT)).state);
  const fitted = registry.create('translator', saved.method).restore(saved.fitted);
  return translationModel({ ...saved, fitted, typography: restoreTypography(saved.typography) }, context);
}
