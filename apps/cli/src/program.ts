import { createRequire } from 'node:module';
import { Command } from 'commander';
import { addAlign } from './commands/align.js';
import { addClassify } from './commands/classify.js';
import { addClean } from './commands/clean.js';
import { addConvert } from './commands/convert.js';
import { addDemo } from './commands/demo.js';
import { addEmbed } from './commands/embed.js';
import { addEvaluate } from './commands/evaluate.js';
import { addExplain } from './commands/explain.js';
import { addIndex } from './commands/index-collection.js';
import { addInspect } from './commands/inspect.js';
import { addLexicon } from './commands/lexicon.js';
import { addOpen } from './commands/open.js';
import { addPlugins } from './commands/plugins.js';
import { addRun } from './commands/run.js';
import { addScore } from './commands/score.js';
import { addSearch } from './commands/search.js';
import { addSegments } from './commands/segments.js';
import { addTopics } from './commands/topics.js';
import { addTrain } from './commands/train.js';
import { addTranslate } from './commands/translate.js';
import { addWorker } from './commands/worker.js';
import { noteIgnoredFlags } from './ignored-flags.js';
import { guardPaths } from './path-flags.js';

const { version } = createRequire(import.meta.url)('#manifest') as { version: string };

export function createProgram(): Command {
  const program = new Command('isogloss')
    .description('Finds which documents in one language go with which in another.')
    .version(version)
    .exitOverride()
    .hook('preAction', (_, command) => guardPaths(command))
    .showHelpAfterError('Add --help to see how to use it.')
    .addHelpText(
      'after',
      '\nTo begin:\n  isogloss open\n  isogloss demo\n  isogloss align english/ french/ --langs en,fr',
    );
  addOpen(program);
  addDemo(program);
  addAlign(program);
  addSegments(program);
  addClean(program);
  addConvert(program);
  addTrain(program);
  addSearch(program);
  addIndex(program);
  addScore(program);
  addExplain(program);
  addEvaluate(program);
  addEmbed(program);
  addClassify(program);
  addTranslate(program);
  addLexicon(program);
  addTopics(program);
  addRun(program);
  addWorker(program);
  addInspect(program);
  addPlugins(program);
  noteIgnoredFlags(program);
  return program;
}
