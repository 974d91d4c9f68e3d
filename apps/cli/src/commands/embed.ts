import { otherSide } from '@isogloss/core';
import { writeNpy } from '@isogloss/formats';
import { type Command, Option } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import {
  inputFlags,
  modelOption,
  runtimeFlags,
  type VectorFlags,
  vectorFlags,
  withFlags,
} from '../options.js';
import { wholeNumber } from '../parse-values.js';
import { refuseVectors } from '../unused-vectors.js';

interface Flags extends CommonFlags, VectorFlags {
  readonly model: string;
  readonly output: string;
  readonly side: 'source' | 'target';
  readonly sparseColumns?: number;
}

export function addEmbed(program: Command): void {
  const command = program
    .command('embed')
    .description('write a vector for each document, for use in other programs')
    .argument('<documents>', 'documents of one language')
    .addOption(modelOption().makeOptionMandatory())
    .addOption(
      new Option('--side <side>', 'which of the languages they are in')
        .choices(['source', 'target'])
        .makeOptionMandatory(),
    )
    .requiredOption(
      '-o, --output <npy>',
      'where to save the vectors, a row for each document in the order of the input',
    )
    .option(
      '--sparse-columns <n>',
      'how many columns word-level signals are hashed into (default: 2048)',
      wholeNumber(1),
    );
  withFlags(command, inputFlags, vectorFlags, runtimeFlags).action((path: string, flags: Flags) =>
    invoke(flags, async ({ openModel, documents, note }) => {
      const { side, sparseColumns, output } = flags;
      refuseVectors(flags, otherSide(side), `the documents are ${side}s`);
      const model = await openModel(flags.model);
      const vectors = await model.embed(
        documents(path, model.languages[side], flags[`${side}Vectors`]),
        side,
        { sparseColumns },
      );
      await writeNpy(output, vectors);
      note(`Saved ${vectors.rows} vectors of length ${vectors.columns} in ${output}.`);
    }),
  );
}
