import { otherSide } from '@isogloss/core';
import { loadIndex, saveIndex } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import {
  inputFlags,
  modelOption,
  runtimeFlags,
  type VectorFlags,
  vectorFlags,
  withFlags,
} from '../options.js';
import { refuseVectors } from '../unused-vectors.js';

interface Flags extends CommonFlags, VectorFlags {
  readonly model: string;
  readonly output: string;
  readonly addTo?: string;
  readonly reverse?: boolean;
}

export function addIndex(program: Command): void {
  const command = program
    .command('index')
    .description('embed a collection once, so that `search` answers at once')
    .argument('<collection>', 'documents in the target language')
    .addOption(modelOption().makeOptionMandatory())
    .requiredOption('-o, --output <file>', 'where to save the index')
    .option('--add-to <index>', 'keep the documents of this index too; it may be the output')
    .option('--reverse', 'the documents are in the source language');
  withFlags(command, inputFlags, vectorFlags, runtimeFlags).action((path: string, flags: Flags) =>
    invoke(flags, async ({ openModel, documents, note }) => {
      const model = await openModel(flags.model);
      const addTo = flags.addTo === undefined ? undefined : await loadIndex(flags.addTo);
      const side = flags.reverse ? 'source' : (addTo?.side ?? 'target');
      refuseVectors(flags, otherSide(side), `the documents are ${side}s`);
      const index = await model.index(documents(path, model.languages[side], flags[`${side}Vectors`]), {
        side,
        addTo,
      });
      await saveIndex(index, flags.output);
      note(`Saved an index of ${index.ids.length} documents in ${flags.output}.`);
    }),
  );
}
