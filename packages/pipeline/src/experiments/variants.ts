import { type AnyPlugin, type Registry, type State, z } from '@isogloss/core';
import { expandGrid, fullName, type Parameters } from './grid.js';
import { dataShape, entryShape } from './schema.js';
import { at, fault, parseAt, type Source } from './source.js';
import type { NamedMetric } from './task.js';
import { taskNamed } from './tasks/index.js';

export type PluginStamp = { readonly kind: string; readonly name: string; readonly codeHash: string };

/** One method of an experiment, at one point of its grid. */
export interface Variant {
  readonly method: string;
  readonly parameters: Parameters;
  readonly settings: State;
  /** The third-party plugins that its results depend on. */
  readonly plugins: readonly PluginStamp[];
  readonly trainingPairs?: number;
  readonly dictionary?: boolean;
}

/** Parameters are columns of the tidy files, beside these. */
const RESERVED = 'method metric part seed fold value mean deviation low high gain p signature'.split(' ');

/** Expands the grids, and checks every name and option in them. */
export function listVariants(source: Source, registry: Registry, plugins: readonly AnyPlugin[]): Variant[] {
  const task = taskNamed(source.experiment.task);
  const schema = z.strictObject({ ...entryShape, ...task.settings, ...dataShape });
  const settingKeys = Object.keys({ ...task.settings, ...dataShape });
  const names = new Set<string>();
  return source.experiment.methods.flatMap((entry, index) => {
    const path = ['methods', index];
    // Keys first: a misspelt one would otherwise be reported by its effects.
    const unknown = Object.keys(entry).find((key) => !Object.hasOwn(schema.shape, key));
    if (unknown !== undefined) parseAt(source, path, schema, { [unknown]: null });
    return at(source, path, () => expandGrid(entry, settingKeys)).map(({ label, parameters, settings }) => {
      const name = fullName({ method: label, parameters });
      if (names.has(name))
        throw fault(source, path, `Two methods are called "${name}".`, 'Give one a "label".');
      names.add(name);
      const reserved = RESERVED.find((column) => Object.hasOwn(parameters, column));
      if (reserved !== undefined) {
        const remedy = `Rename the axis, or put {${reserved}} in the label.`;
        throw fault(source, path, `The results already have a column "${reserved}".`, remedy);
      }
      const { trainingPairs, dictionary, ...own } = parseAt(source, path, schema, settings);
      const resolved = at(source, path, () => task.resolve(own, registry));
      const stamps = pluginsNamedIn(resolved, plugins);
      return { method: label, parameters, settings: resolved, plugins: stamps, trainingPairs, dictionary };
    });
  });
}

/** Goes by name alone, which may count a plugin too many. It follows the defaults of those that it finds. */
export function pluginsNamedIn(settings: unknown, plugins: readonly AnyPlugin[]): PluginStamp[] {
  const found = new Set<AnyPlugin>();
  const search = (value: unknown): void => {
    const text = JSON.stringify(value) ?? '';
    for (const plugin of plugins) {
      if (found.has(plugin) || !text.includes(JSON.stringify(plugin.name))) continue;
      found.add(plugin);
      search(plugin.options.safeParse({}).data);
    }
  };
  search(settings);
  return [...found]
    .map(({ kind, name, codeHash = '' }) => ({ kind, name, codeHash }))
    .sort((a, b) => (`${a.kind} ${a.name}` < `${b.kind} ${b.name}` ? -1 : 1));
}

/** A metric is named with the values of its options, as in `recall@10`. */
export function listMetrics(source: Source, registry: Registry): NamedMetric[] {
  const metrics = source.experiment.metrics.map((choice, index) =>
    at(source, ['metrics', index], () => ({
      name: Object.values(registry.resolve('metric', choice)).join('@'),
      metric: registry.create('metric', choice),
    })),
  );
  return [...new Map(metrics.map((metric) => [metric.name, metric])).values()];
}

/** Finds, before the work starts, the names that the baseline, tables and plots would miss after it. */
export function checkReferences(source: Source, variants: readonly Variant[]): void {
  const { baseline, tables = [], plots = [] } = source.experiment;
  const labels = [...new Set(variants.map(({ method }) => method))];
  if (baseline !== undefined && !labels.includes(baseline)) {
    throw fault(
      source,
      ['baseline'],
      `No method is labelled "${baseline}".`,
      `Labels: ${labels.join(', ')}.`,
    );
  }
  const known = new Set(['method', 'metric', 'part', ...variants.flatMap((v) => Object.keys(v.parameters))]);
  for (const [section, layouts] of Object.entries({ tables, plots })) {
    for (const [index, layout] of layouts.entries()) {
      if (layouts.findIndex(({ name }) => name === layout.name) < index) {
        throw fault(source, [section, index, 'name'], `Two ${section} are called "${layout.name}".`);
      }
      const used = [...Object.keys(layout.only), ...('columns' in layout ? layout.columns : [])];
      const unknown = used.find((dimension) => !known.has(dimension));
      if (unknown !== undefined) {
        const remedy = `They have: ${[...known].join(', ')}. An axis in a label is part of "method".`;
        throw fault(source, [section, index], `The results have no "${unknown}".`, remedy);
      }
    }
  }
}
