import type { Input } from '@isogloss/core';
import { type Archive, openArchive, partAt } from '../archive.js';

// The Open Packaging Conventions, which Word, PowerPoint and Excel share: parts that name one another by id.

export interface Relationship {
  /** The last word of its type, such as `slide` or `footnotes`. */
  readonly type: string;
  /** The name of a part, or an address outside the file. */
  readonly target: string;
}

export type Relationships = ReadonlyMap<string | undefined, Relationship>;

/** The archive, and the name of its main part. Writers that omit the root's relationships use the `usual` one. */
export async function openPackage(
  input: Input,
  kind: string,
  usual: string,
): Promise<{ archive: Archive; main: string }> {
  const archive = await openArchive(input, kind, (name) => /\.(xml|rels)$/i.test(name));
  const [main = usual] = targetsOf(await relationshipsOf(archive, ''), 'officeDocument');
  return { archive, main };
}

export async function relationshipsOf(archive: Archive, part: string): Promise<Relationships> {
  const list = part.replace(/[^/]*$/, (name) => `_rels/${name}.rels`);
  const found = new Map<string | undefined, Relationship>();
  if (!archive.parts.has(list)) return found;
  for await (const { element } of archive.units(list, {
    roots: ['Relationships'],
    units: ['Relationship'],
  })) {
    const { Id, Type = '', Target = '', TargetMode } = element.attributes;
    const target = TargetMode === 'External' ? Target : partAt(Target, part);
    found.set(Id, { type: Type.slice(Type.lastIndexOf('/') + 1), target });
  }
  return found;
}

/** The parts of some types, each once, in the order of the types. */
export function targetsOf(relationships: Relationships, ...types: string[]): Set<string> {
  const all = [...relationships.values()];
  return new Set(
    types.flatMap((type) => all.filter((each) => each.type === type).map(({ target }) => target)),
  );
}

/** Whether a switch is on. Its mere presence turns it on. */
export function isOn(value: string | undefined): boolean {
  return !/^(0|false|off|none)$/.test(value ?? '');
}
