import type { Command, Option } from 'commander';
import { repeated } from './parse-values.js';
import { openNotes } from './terminal.js';

/** Flags that have no effect unless another is given too, in the commands that have that other. */
const NEEDS = new Map([
  ['--reverse-dictionary', '--dictionary'],
  ['--dictionary-format', '--dictionary'],
]);

/** Makes each command under `parent` say which of its flags it will ignore. */
export function noteIgnoredFlags(parent: Command): void {
  for (const command of parent.commands) {
    if (command.commands.length > 0) noteIgnoredFlags(command);
    else watch(command);
  }
}

function takesSeveral({ variadic, parseArg, description }: Option): boolean {
  return variadic || parseArg === repeated || description.includes('may be repeated');
}

function watch(command: Command): void {
  const typed = new Map<string, Set<unknown>>();
  for (const option of command.options) {
    const flag = `--${option.name()}`;
    command.on(`option:${option.name()}`, (value) => typed.set(flag, new Set(typed.get(flag)).add(value)));
  }
  command.hook('preAction', () => {
    const note = openNotes(command.getOptionValue('quiet') ?? false);
    for (const option of command.options) {
      const flag = `--${option.name()}`;
      const [values, needed] = [typed.get(flag), NEEDS.get(flag)];
      if (values === undefined) continue;
      if (values.size > 1 && !takesSeveral(option))
        note(`${flag} takes one value, and was given ${values.size}. Only the last counts.`);
      // An experiment file may name the dictionary.
      if (needed !== undefined && !typed.has(needed) && command.name() !== 'run')
        note(`${flag} has no effect without ${needed}.`);
    }
  });
}
