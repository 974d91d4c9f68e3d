import { type Attributes, type Node, type Tag, tag } from './xml.js';

// Between the inline elements of XLIFF, 1.2 and 2, and those of TMX.

const TMX_TYPES = new Map([
  ['underlined', 'ulined'],
  ['xlf:b', 'bold'],
  ['xlf:i', 'italic'],
  ['xlf:u', 'ulined'],
  ['xlf:lb', 'lb'],
  ['xlf:pb', 'pb'],
]);

/** What the texts of one XLIFF unit share. */
export interface CodeScope {
  /** XLIFF 2 keeps the original codes apart, by id. */
  readonly data: ReadonlyMap<string | undefined, string>;
  /** TMX numbers its codes, where XLIFF names them. */
  readonly numbers: Map<string, number>;
  readonly preservesSpace: boolean;
}

export function fromXliff(nodes: readonly Node[], { data, numbers, preservesSpace }: CodeScope): Node[] {
  function numberOf(id = ''): string {
    if (!numbers.has(id)) numbers.set(id, numbers.size + 1);
    return String(numbers.get(id));
  }
  function convert(node: Node): Node[] {
    // Indentation after a line break is the work of an XML formatter.
    if (typeof node === 'string')
      return [preservesSpace ? node : node.replace(/(?<![ \t\n])[ \t]*\n[ \t\n]*[ \t]/g, ' ')];
    const { name, attributes: its } = node;
    const inner = node.children.flatMap(convert);
    const code = (reference = its.dataRef): Node[] =>
      data.has(reference) ? [data.get(reference) ?? ''] : [];
    const content = [...code(), ...inner];
    const type = typeOf(its);
    const pair = (): string => numberOf(its.rid ?? its.startRef ?? its.id);
    switch (name) {
      case 'g':
      case 'pc':
        return [
          tag('bpt', { i: pair(), x: pair(), type }, ...code(its.dataRefStart)),
          ...inner,
          tag('ept', { i: pair() }, ...code(its.dataRefEnd)),
        ];
      case 'bpt':
      case 'bx':
      case 'sc':
        return [tag('bpt', { i: pair(), x: pair(), type }, ...content)];
      case 'ept':
      case 'ex':
      case 'ec':
        return [tag('ept', { i: pair() }, ...content)];
      case 'it':
        return [tag('it', { pos: its.pos === 'close' ? 'end' : 'begin', x: pair(), type }, ...content)];
      case 'ph':
      case 'x':
        return [tag('ph', { x: numberOf(its.id), type }, ...content)];
      case 'sub':
        return [tag('sub', {}, ...inner)];
      case 'cp': {
        const point = Number.parseInt(its.hex ?? '', 16);
        return point >= 0 && point <= 0x10ffff ? [String.fromCodePoint(point)] : [];
      }
      default: {
        const { mtype = 'seg' } = its;
        if (mtype === 'x-sdl-deleted') return [];
        return /^(seg$|x-sdl)/.test(mtype) ? inner : [{ ...tag('hi', { type: mtype }), children: inner }];
      }
    }
  }
  const converted = nodes.flatMap(convert);
  return withLoneCodesIsolated(preservesSpace ? converted : withoutIndentedEdges(converted, nodes));
}

function typeOf({ ctype, subType, type, equiv, 'equiv-text': text = equiv }: Attributes): string | undefined {
  const stated = ctype ?? subType ?? type;
  if (stated === undefined) return /^\s+$/.test(text ?? '') ? 'x-space' : undefined;
  return TMX_TYPES.get(stated) ?? stated;
}

function withoutIndentedEdges(converted: Node[], original: readonly Node[]): Node[] {
  const [first, last] = [original[0], original.at(-1)];
  if (typeof first === 'string' && /^\n[ \t]/.test(first)) converted[0] = String(converted[0]).trimStart();
  if (typeof last === 'string' && /\n[ \t]+$/.test(last)) converted.push(String(converted.pop()).trimEnd());
  return converted;
}

/** TMX wants both ends of a pair in one segment. */
function withLoneCodesIsolated(nodes: Node[]): Node[] {
  const within = (node: Node): Tag[] =>
    typeof node === 'string' ? [] : [node, ...node.children.flatMap(within)];
  const ends = new Set(nodes.flatMap(within).map(({ name, attributes }) => `${name}${attributes.i}`));
  return nodes.map((node) => {
    if (typeof node === 'string' || node.attributes.i === undefined) return node;
    const { i, type } = node.attributes;
    if (ends.has(`bpt${i}`) && ends.has(`ept${i}`)) return node;
    return tag('it', { pos: node.name === 'bpt' ? 'begin' : 'end', x: i, type }, ...node.children);
  });
}

/** To XLIFF 1.2, where one id marks the same code in a source and its target. */
export function toXliff(nodes: readonly Node[]): Node[] {
  const pairs = new Map<string | undefined, string>();
  let unnamed = 0;
  function convert(node: Node): Node {
    if (typeof node === 'string') return node;
    const { name, attributes: its } = node;
    const children = node.children.map(convert);
    const element = (full: string, empty: string, attributes: Attributes): Tag => ({
      name: children.length > 0 ? full : empty,
      attributes,
      children,
    });
    if (name === 'sub') return element('sub', 'sub', {});
    if (name === 'hi')
      return element('mrk', 'mrk', { mtype: typeAmong(its.type, ['term', 'protected']) ?? 'x-hi' });
    if (name === 'ept') return element('ept', 'ex', { id: pairs.get(its.i) ?? its.i, rid: pairs.get(its.i) });
    const id = its.x ?? `c${++unnamed}`;
    if (name === 'ph' || name === 'ut')
      return element('ph', 'x', { id, ctype: typeAmong(its.type, ['image', 'pb', 'lb']) });
    const ctype = its.type === 'ulined' ? 'underlined' : typeAmong(its.type, ['bold', 'italic', 'link']);
    if (name === 'it') return element('it', 'it', { id, pos: its.pos === 'end' ? 'close' : 'open', ctype });
    pairs.set(its.i, id);
    return element('bpt', 'bx', { id, rid: id, ctype });
  }
  return nodes.map(convert);
}

/** XLIFF allows a value of one's own after `x-`. */
export function typeAmong(type: string | undefined, standard: readonly string[]): string | undefined {
  if (type === undefined || standard.includes(type)) return type;
  return `x-${type.replace(/^x-/, '').replace(/\s/g, '_') || '_'}`;
}
