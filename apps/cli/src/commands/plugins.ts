import { type AnyPlugin, KINDS, type TableRow, type z } from '@isogloss/core';
import { findMethod, namedMethods, withEncoders } from '@isogloss/pipeline';
import { Argument, type Command } from 'commander';
import { type CommonFlags, invoke } from '../invocation.js';
import { outputFlags, pluginFlags, withFlags } from '../options.js';

export function addPlugins(program: Command): void {
  const command = program
    .command('plugins')
    .description('list the methods and plugins, or the options of one plugin')
    .addArgument(new Argument('[kind]', 'list this kind alone').choices(['method', ...KINDS]))
    .argument('[name]', "list this plugin's options");
  withFlags(command, outputFlags, pluginFlags).action(
    (kind: string | undefined, name: string | undefined, flags: CommonFlags) =>
      invoke(flags, async ({ run, write }) => {
        const registry = kind === 'encoder' ? await withEncoders(run.registry) : run.registry;
        if (name === undefined) {
          const methods = Array.from(namedMethods, ([name, { description }]) => ({
            kind: 'method',
            name,
            description,
          }));
          const plugins = KINDS.flatMap((known) => registry.list(known)).map(
            ({ kind, name, description }) => ({ kind, name, description }),
          );
          return write({
            columns: ['kind', 'name', 'description'],
            rows: [...methods, ...plugins].filter((row) => row.kind === (kind ?? row.kind)),
          });
        }
        const known = KINDS.find((candidate) => candidate === kind);
        if (known !== undefined)
          return write({
            columns: ['option', 'default', 'description'],
            rows: optionsOf(registry.get(known, name)),
          });
        const method = findMethod(name);
        return write({
          columns: ['name', 'configuration'],
          rows: [{ name, configuration: JSON.stringify(method) }],
        });
      }),
  );
}

function optionsOf({ options }: AnyPlugin): TableRow[] {
  return Object.entries<z.ZodType>(options.shape).map(([option, schema]) => ({
    option,
    default: JSON.stringify(schema.safeParse(undefined).data) ?? '',
    description: schema.description ?? '',
  }));
}
