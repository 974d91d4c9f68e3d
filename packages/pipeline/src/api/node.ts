// The portable entry points as Node has them: with every built-in plugin and every core, unless told otherwise.
import { createThreadExecutor } from '@isogloss/threads';
import { withDefaults } from '../runtime/runtime.js';
import { thirdPartyPlugins } from '../runtime/standard-registry.js';
import * as portable from './align.js';
import * as site from './align-site.js';
import * as unpaired from './align-unpaired.js';
import * as cleaning from './clean.js';
import * as training from './train.js';

export const align: typeof portable.align = (sources, targets, options) =>
  portable.align(sources, targets, options.model === undefined ? withDefaults(options) : options);

export const alignSite: typeof site.alignSite = (sources, targets, options) =>
  site.alignSite(sources, targets, options.model === undefined ? withDefaults(options) : options);

export const alignUnpaired: typeof unpaired.alignUnpaired = (sources, targets, options) =>
  unpaired.alignUnpaired(sources, targets, withDefaults(options));

export const clean: typeof cleaning.clean = async (input, given = {}) => {
  const options = withDefaults(given);
  const { context, registry } = options;
  const threads = context.team.size;
  const executor =
    threads > 1
      ? createThreadExecutor({ ...context, threads, plugins: thirdPartyPlugins(registry) })
      : undefined;
  return cleaning.cleanOn(executor, input, options).finally(() => executor?.close());
};

export const train: typeof training.train = (pairs, options) => training.train(pairs, withDefaults(options));
