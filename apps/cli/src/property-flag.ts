import { checkProperties } from '@isogloss/formats';
import { InvalidArgumentError } from 'commander';
import type { FlagSet } from './options.js';

export interface PropertyFlags {
  readonly property?: Readonly<Record<string, string>>;
}

export const propertyFlags: FlagSet = (command) =>
  void command
    .optionsGroup('Output:')
    .option(
      '--property <name=value>',
      "a TMX's date (2025-03-31, or now), author, client, project or other property; may be repeated",
      addProperty,
    );

function addProperty(text: string, earlier: PropertyFlags['property']): PropertyFlags['property'] {
  const [, name, value] = /^\s*([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Write it as name=value, such as client=Acme.');
  const properties = { ...earlier, [name]: value };
  checkProperties(properties);
  return properties;
}
