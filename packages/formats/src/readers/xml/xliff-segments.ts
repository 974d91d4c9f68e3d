import type { TableRow } from '@isogloss/core';
import { DRAFT } from '../../memories/pairs.js';
import { textOf } from '../../writers/cells.js';
import { childrenNamed, type Element } from './units.js';

export interface Segment {
  readonly source?: Element;
  readonly target?: Element;
  /** XLIFF's own. */
  readonly state?: string;
  /** What Trados, memoQ or a `state-qualifier` adds to it. */
  readonly status?: string;
}

/** The segments of a unit of XLIFF 1.2 or 2, in the order in which their translations stand in the file. */
export function segmentsOf(unit: Element): Segment[] {
  const sidesOf = (element: Element): Segment => ({
    source: childrenNamed(element, 'source').at(0),
    target: childrenNamed(element, 'target').at(0),
  });
  if (unit.name === 'unit')
    return childrenNamed(unit, 'segment').map((segment) => ({
      ...sidesOf(segment),
      state: segment.attributes.state,
    }));

  const { source, target } = sidesOf(unit);
  const state = target?.attributes.state;
  const qualifier = target?.attributes['state-qualifier'];
  const status = unit.attributes['mq:status'] ?? (qualifier && `${qualifier} ${state}`);
  const [sources, targets] = [childrenNamed(unit, 'seg-source').at(0), target].map(markedSegments);
  if (sources.size === 0 || targets.size === 0) return [{ source, target, state, status }];
  const confirmations = new Map(
    descendantsNamed(unit, 'seg').map(({ attributes }) => [attributes.id, attributes.conf]),
  );
  return [...new Set([...targets.keys(), ...sources.keys()])].map((id) => ({
    source: sources.get(id),
    target: targets.get(id),
    state,
    // A segment that was split in Trados has a space in its id, which its marker escapes.
    status: confirmations.get(id?.replaceAll('_x0020_', ' ')) ?? confirmations.get(id) ?? status,
  }));
}

function markedSegments(element: Element | undefined): Map<string | undefined, Element> {
  const markers = element === undefined ? [] : descendantsNamed(element, 'mrk');
  return new Map(
    markers
      .filter(({ attributes }) => attributes.mtype === 'seg')
      .map((marker) => [marker.attributes.mid, marker]),
  );
}

export function descendantsNamed({ children }: Element, ...names: string[]): Element[] {
  return children.flatMap((child) => {
    if (typeof child === 'string') return [];
    const inner = descendantsNamed(child, ...names);
    return names.includes(child.name) ? [child, ...inner] : inner;
  });
}

export function whyUnfinished({ state = '', status = '' }: Segment, cells: TableRow): string | undefined {
  const [source, target] = [textOf(cells, 'source'), textOf(cells, 'target')];
  // Some tools fill the target with the source until it is translated.
  const isPlaceholder = source === target && /^(new|needs-translation|initial)$/.test(state);
  if (source.trim() === '' || target.trim() === '' || isPlaceholder) return 'untranslated';
  if (/^rejected/i.test(status)) return 'rejected';
  return /^(Draft$|PartiallyEdited$|fuzzy-match needs-)/.test(status) ? DRAFT : undefined;
}
