import { z } from 'zod';
import { IsoglossError } from './errors.js';
import { KINDS, type Kind, type Kinds } from './kinds/index.js';
import type { Registry } from './registry.js';
import { createRegistry } from './registry.js';
import type { State } from './stored.js';

/** A plugin is a plain value. `Options` is what a caller may pass, before the defaults are filled in. */
export interface Plugin<K extends Kind = Kind, Options = State, Instance extends Kinds[K] = Kinds[K]> {
  readonly kind: K;
  readonly name: string;
  readonly description: string;
  /** Yields the types, defaults, validation and help text of the options. */
  readonly options: z.ZodObject;
  /** The address of a module that exports this plugin, so that a worker can load it. */
  readonly module?: string;
  /** A hash of a third-party plugin's code, for cache keys and signatures. Its loader sets it. */
  readonly codeHash?: string;
  /** `registry` supplies the plugins that the options name, such as a selector's matcher. */
  create(options?: Options, registry?: Registry): Instance;
}

export type AnyPlugin<K extends Kind = Kind> = Plugin<K, never>;

/** A plugin with its options, checked and complete. */
export interface Configured<P extends AnyPlugin> {
  readonly plugin: P;
  readonly options: State;
}

export interface PluginDefinition<Shape extends z.ZodRawShape, Instance> {
  readonly name: string;
  readonly description?: string;
  /** A zod schema for each option. Keys that are not listed are rejected. */
  readonly options?: Shape;
  readonly module?: string;
  create(options: z.output<z.ZodObject<Shape>>, registry: Registry): Instance;
}

export type OptionsOf<Shape extends z.ZodRawShape> = z.input<z.ZodObject<Shape>>;

export function definePlugin<
  K extends Kind,
  Shape extends z.ZodRawShape = Record<never, never>,
  Instance extends Kinds[K] = Kinds[K],
>(kind: K, definition: PluginDefinition<Shape, Instance>): Plugin<K, OptionsOf<Shape>, Instance> {
  const { name, description = '', module } = definition;
  const schema = z.strictObject(definition.options ?? {});
  return Object.freeze({
    kind,
    name,
    description,
    module,
    options: schema,
    create(options: unknown = {}, registry: Registry = createRegistry([])): Instance {
      const checked = parseOptions(schema, options, `${kind} "${name}"`);
      return definition.create(checked as z.output<z.ZodObject<Shape>>, registry);
    },
  });
}

export function instantiate<P extends AnyPlugin>(
  { plugin, options }: Configured<P>,
  registry?: Registry,
): Kinds[P['kind']] {
  return plugin.create(options as never, registry) as Kinds[P['kind']];
}

/** Goes by shape, because two copies of this package may meet in one process. */
export function isPlugin(value: unknown): value is AnyPlugin {
  if (typeof value !== 'object' || value === null) return false;
  const { kind, name, options, create } = value as Partial<AnyPlugin>;
  return (
    KINDS.some((known) => known === kind) &&
    typeof name === 'string' &&
    typeof options?.safeParse === 'function' &&
    typeof create === 'function'
  );
}

/** The plugins among a module's exports, each exported by itself or in an array. */
export function pluginsIn(exports: object): AnyPlugin[] {
  return [...new Set(Object.values(exports).flat().filter(isPlugin))];
}

/** Fills in the defaults, or throws an error that gives the option, its value and its bound. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  options: unknown,
  owner: string,
): z.output<Schema> {
  const parsed = schema.safeParse(options, { reportInput: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  if (issue.code === 'unrecognized_keys') {
    const known = issue.path.length === 0 && schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
    const path = [...issue.path, issue.keys[0]].join('.');
    throw new IsoglossError('usage', `The ${owner} has no option "${path}".`, {
      remedy: known.length > 0 ? `Its options are: ${known.join(', ')}.` : 'Remove it.',
    });
  }
  const option = issue.path.length > 0 ? `Option "${issue.path.join('.')}"` : 'The configuration';
  throw new IsoglossError(
    'usage',
    `${option} of the ${owner} cannot be ${quote(issue.input)}. ${issue.message}.`,
  );
}

const LONGEST_QUOTE = 200;

/** The value may be a whole file that was given by mistake, or something that JSON cannot write. */
function quote(value: unknown): string {
  if (value === undefined) return 'left out';
  if (typeof value === 'number') return String(value);
  try {
    const text = JSON.stringify(value) ?? `this ${typeof value}`;
    return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  } catch {
    return `this ${typeof value}`;
  }
}
