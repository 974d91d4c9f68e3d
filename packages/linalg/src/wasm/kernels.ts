import { fused, plain } from './binaries.js';

type Pack = (
  source: number,
  stride: number,
  lines: number,
  depth: number,
  target: number,
  width: number,
  panelBytes: number,
) => void;

type RowOperands = [
  a: number,
  from: number,
  to: number,
  b: number,
  columns: number,
  c: number,
  capacity: number,
  sums: number,
];

/** The exports of assembly/index.ts, which documents them. Addresses and strides are in bytes. */
export interface Kernels {
  readonly packAlong: Pack;
  readonly packAcross: Pack;
  multiplyPanels(
    a: number,
    aPanelBytes: number,
    b: number,
    bPanelBytes: number,
    c: number,
    stride: number,
    rows: number,
    columns: number,
    depth: number,
    alpha: number,
    aFrom: number,
    aTo: number,
    bFrom: number,
    bTo: number,
    cTo: number,
  ): void;
  dealRow(source: number, columns: number, target: number, panelBytes: number, laneBytes: number): void;
  addToRow(alpha: number, source: number, columns: number, target: number, panelBytes: number): void;
  multiplySparseRows(
    offsets: number,
    indices: number,
    values: number,
    rows: number,
    b: number,
    panelBytes: number,
    laneBytes: number,
    columns: number,
    c: number,
    stride: number,
  ): void;
  addByteDots(
    vector: number,
    factor: number,
    table: number,
    steps: number,
    width: number,
    rows: number,
    count: number,
    sums: number,
  ): void;
  packRows(parts: number, count: number, rows: number, packed: number, room: number): void;
  spreadEntries(entries: number, count: number, factor: number, levels: number): void;
  dotEntries(entries: number, count: number, levels: number): number;
  fetchLists(lists: number, count: number): void;
  addLists(lists: number, count: number, sums: number, top: number, bottom: number): void;
  noteHighest(sums: number, top: number, bottom: number, most: number, tally: number, found: number): void;
  keepHighest(most: number, tally: number, found: number): number;
  multiplyRows(...operands: [...RowOperands, marks: number, groups: number]): number;
  multiplyRowsKeepingExcess(...operands: [...RowOperands, count: number]): number;
  dot(x: number, y: number, length: number): number;
  addMultiple(alpha: number, x: number, y: number, length: number): void;
  addSymmetricProduct(a: number, stride: number, from: number, to: number, x: number, y: number): void;
}

interface NodeGlobals {
  readonly process?: { getBuiltinModule?(name: 'v8'): { setFlagsFromString?(flags: string): void } };
}

let compiled: WebAssembly.Module | undefined;

/** The kernels, working in `memory`. */
export function kernelsFor(memory: WebAssembly.Memory): Kernels {
  compiled ??= new WebAssembly.Module(fastestBinary());
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports as unknown as Kernels;
}

function fastestBinary(): Uint8Array<ArrayBuffer> {
  const binary = decode(fused);
  if (WebAssembly.validate(binary)) return binary;
  // Node 20 has relaxed SIMD behind a flag. It only admits more instructions, so no other code is affected.
  const v8 = (globalThis as NodeGlobals).process?.getBuiltinModule?.('v8');
  v8?.setFlagsFromString?.('--experimental-wasm-relaxed-simd');
  return WebAssembly.validate(binary) ? binary : decode(plain);
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}
