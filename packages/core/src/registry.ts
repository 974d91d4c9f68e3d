import { z } from 'zod';
import { IsoglossError } from './errors.js';
import type { Kind, Kinds } from './kinds/index.js';
import { type AnyPlugin, type Configured, instantiate, parseOptions } from './plugin.js';
import type { State } from './stored.js';

/** How configuration names a plugin: `'match'`, or `{ name: 'match', k: 2 }` with options. */
export type Choice = string | ResolvedChoice;
export type ResolvedChoice = State & { readonly name: string };

export const choiceSchema = z.union([z.string(), z.looseObject({ name: z.string() })], {
  error: 'Give the name of a plugin, or an object with its "name" and its options',
}) as unknown as z.ZodType<Choice, Choice>;

/** An immutable set of plugins, found by kind and name. */
export interface Registry {
  readonly plugins: readonly AnyPlugin[];
  /** A new registry that also holds these. */
  with(plugins: readonly AnyPlugin[]): Registry;
  list<K extends Kind>(kind: K): AnyPlugin<K>[];
  get<K extends Kind>(kind: K, name: string): AnyPlugin<K>;
  configure<K extends Kind>(kind: K, choice: Choice): Configured<AnyPlugin<K>>;
  /** The choice with every default written out, so that a later change of default leaves it alone. */
  resolve(kind: Kind, choice: Choice): ResolvedChoice;
  create<K extends Kind>(kind: K, choice: Choice): Kinds[K];
}

export function createRegistry(plugins: readonly AnyPlugin[]): Registry {
  rejectDuplicates(plugins);
  const registry: Registry = {
    plugins: Object.freeze([...plugins]),
    with: (more) => createRegistry([...registry.plugins, ...more]),
    list: <K extends Kind>(kind: K) =>
      registry.plugins.filter((plugin): plugin is AnyPlugin<K> => plugin.kind === kind),
    get(kind, name) {
      const ofKind = registry.list(kind);
      const found = ofKind.find((plugin) => plugin.name === name);
      if (found !== undefined) return found;
      const names = ofKind.map((plugin) => plugin.name).sort();
      throw new IsoglossError('usage', `There is no ${kind} named "${name}".`, {
        remedy: `Known: ${names.join(', ') || 'none'}. Add your own with --plugin, or to the registry.`,
      });
    },
    configure(kind, choice) {
      const { name, ...given } = typeof choice === 'string' ? { name: choice } : choice;
      const plugin = registry.get(kind, name);
      return { plugin, options: parseOptions(plugin.options, given, `${kind} "${name}"`) as State };
    },
    resolve(kind, choice) {
      const { plugin, options } = registry.configure(kind, choice);
      return { name: plugin.name, ...options };
    },
    create: (kind, choice) => instantiate(registry.configure(kind, choice), registry),
  };
  return Object.freeze(registry);
}

function rejectDuplicates(plugins: readonly AnyPlugin[]): void {
  const seen = new Set<string>();
  for (const { kind, name } of plugins) {
    const key = `${kind} named "${name}"`;
    if (seen.has(key))
      throw new IsoglossError('usage', `There is already a ${key}.`, { remedy: 'Rename one.' });
    seen.add(key);
  }
}
