import { storedTypeOf } from '@isogloss/formats';
import { loadClassifier, loadIndex, loadModel, loadTranslator, type RunOptions } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import { outputFlags, pluginFlags, withFlags } from '../options.js';

type Facts = Readonly<Record<string, string | number>>;

export function addInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('show what a saved model, index, classifier or translator holds')
    .argument('<file>');
  withFlags(command, outputFlags, pluginFlags).action((path: string, flags: CommonFlags) =>
    invoke(flags, async ({ run, write }) => {
      const type = (await storedTypeOf(path)) ?? 'model';
      const facts = Object.entries({ type, ...(await factsOf(type, path, run)) });
      await write({ columns: ['key', 'value'], rows: facts.map(([key, value]) => ({ key, value })) });
    }),
  );
}

async function factsOf(type: string, path: string, run: RunOptions): Promise<Facts> {
  if (type === 'classifier') return (await loadClassifier(path, run)).describe();
  if (type === 'translator') return (await loadTranslator(path, run)).describe();
  if (type !== 'index') return (await loadModel(path, run)).describe();
  const { model, side, ids } = await loadIndex(path);
  return { model, side, documents: ids.length };
}
