import { IsoglossError } from '@isogloss/core';
import { saveModel, train } from '@isogloss/pipeline';
import type { Command } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import { type MethodFlags, methodFlags, methodOf, subspaceFlags } from '../method-flags.js';
import {
  inputFlags,
  type LanguageFlags,
  languagesOption,
  runtimeFlags,
  type VectorFlags,
  vectorFlags,
  withFlags,
} from '../options.js';
import { repeated } from '../parse-values.js';

interface Flags extends CommonFlags, LanguageFlags, MethodFlags, VectorFlags {
  readonly output: string;
  readonly dev?: string[];
  readonly devSourceVectors?: string;
  readonly devTargetVectors?: string;
}

export function addTrain(program: Command): void {
  const command = program
    .command('train')
    .description('learn a model from pairs of documents that go together')
    .argument(
      '<pairs...>',
      'a file of pairs (JSON Lines, CSV, TMX and more), or two parallel files or folders',
    )
    .addOption(languagesOption().makeOptionMandatory())
    .requiredOption('-o, --output <file>', 'where to save the model')
    .option(
      '--dev <pairs>',
      'pairs to tune on; give it twice for two parallel files (default: a fifth of the training pairs)',
      repeated,
    );
  withFlags(command, methodFlags, subspaceFlags, vectorFlags)
    .option('--dev-source-vectors <npy>', 'a row for each source of --dev')
    .option('--dev-target-vectors <npy>', 'a row for each target of --dev');
  withFlags(command, inputFlags, runtimeFlags)
    .addHelpText('after', '\nExample:\n  isogloss train memory.tmx --langs en,fr -o model.safetensors')
    .action((paths: string[], flags: Flags) =>
      invoke(flags, async ({ run, encoder, pairs, dictionary, note }) => {
        if (flags.dev === undefined && (flags.devSourceVectors ?? flags.devTargetVectors) !== undefined) {
          throw new IsoglossError('usage', '--dev-source-vectors and --dev-target-vectors are for --dev.', {
            remedy: 'Add --dev.',
          });
        }
        const devVectors = { sourceVectors: flags.devSourceVectors, targetVectors: flags.devTargetVectors };
        const model = await train(pairs(paths, flags.langs, flags), {
          ...run,
          encoder,
          languages: flags.langs,
          method: await methodOf(flags, note),
          dev: flags.dev && pairs(flags.dev, flags.langs, devVectors),
          dictionary: await dictionary(flags, flags.langs),
        });
        if (
          flags.dictionary &&
          !flags.plugin &&
          !JSON.stringify(model.method.signals).includes('"dictionary"')
        )
          note('The dictionary is ignored: this method has no signal or measure that reads one.');
        await saveModel(model, flags.output);
        note(`Saved the model in ${flags.output}.`);
      }),
    );
}
