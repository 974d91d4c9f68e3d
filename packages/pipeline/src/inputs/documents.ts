import { bothSides, type Document, hashText, IsoglossError, type Pair, type Sides } from '@isogloss/core';

export type Many<T> = Iterable<T> | AsyncIterable<T>;

/** A text, or a document. A missing id is the record's number, from 1. */
export type DocumentInput = string | (Omit<Document, 'id'> & { readonly id?: string });

export type PairInput = Sides<DocumentInput> & { readonly id?: string; readonly label?: string };

export function toDocument(input: DocumentInput, defaultId: string): Document {
  const document = typeof input === 'string' ? { text: input } : input;
  if (typeof document?.text !== 'string') {
    throw new IsoglossError('input', `Record ${defaultId} has no text.`, {
      remedy: 'A document is a string, or an object whose `text` is one.',
    });
  }
  const checked = { ...document, id: String(document.id ?? defaultId) };
  // Plain JavaScript gives nulls and arrays here, and a model that stored them could not be read back.
  if ('url' in checked) checked.url = checked.url?.toString();
  if ('vector' in checked) checked.vector = toVector(checked.vector, checked.id);
  return checked;
}

function toVector(numbers: ArrayLike<number> | undefined, id: string): Float32Array | undefined {
  if (numbers instanceof Float32Array) return numbers;
  if (numbers === undefined || numbers === null) return undefined;
  if (Array.isArray(numbers) || ArrayBuffer.isView(numbers)) return Float32Array.from(numbers);
  throw new IsoglossError('input', `The vector of record ${id} is not an array of numbers.`);
}

/** A string can be iterated too, and is more often a path or one text than a list of letters. */
export function ensureMany(inputs: Many<unknown>, what: string): void {
  const isObject = typeof inputs === 'object' && inputs !== null;
  if (isObject && (Symbol.iterator in inputs || Symbol.asyncIterator in inputs)) return;
  const given = typeof inputs === 'string' ? 'A string' : 'Something other than a list';
  throw new IsoglossError('usage', `${given} was given where ${what} are expected.`, {
    remedy: 'Put it in an array, or read a file with @isogloss/formats.',
  });
}

export async function* eachDocument(inputs: Many<DocumentInput>): AsyncGenerator<Document> {
  ensureMany(inputs, 'documents');
  const numbers = new Map<string, number>();
  for await (const input of inputs) {
    const number = numbers.size + 1;
    const document = toDocument(input, String(number));
    const earlier = numbers.get(document.id);
    if (earlier !== undefined) {
      throw new IsoglossError(
        'input',
        `Documents ${earlier} and ${number} both have the id "${document.id}".`,
        {
          remedy: 'Give each its own id, or none.',
        },
      );
    }
    numbers.set(document.id, number);
    yield document;
  }
}

export async function collectDocuments(inputs: Many<DocumentInput>): Promise<Document[]> {
  const documents: Document[] = [];
  for await (const document of eachDocument(inputs)) documents.push(document);
  return documents;
}

export async function collectPairs(inputs: Many<PairInput>): Promise<Pair[]> {
  ensureMany(inputs, 'pairs');
  const pairs: Pair[] = [];
  for await (const input of inputs) {
    const id = String(input?.id ?? pairs.length + 1);
    pairs.push({ ...input, id, ...bothSides((side) => toDocument(input?.[side], id)) });
  }
  return pairs;
}

/** A caller's documents may have more fields, which need not be such as can be sent to a worker. */
export function contentOf({ id, text, url, group, vector }: Document): Document {
  return { id, text, url, group, vector };
}

export function sidesOf(pairs: readonly Sides<Document>[]): Sides<Document[]> {
  return bothSides((side) => pairs.map((pair) => pair[side]));
}

/** A number made from a document's content and then its id. Ordering by it makes the input's order irrelevant. */
export function contentKey(document: Document): number {
  return hashContent(document, 0) * 2 ** 21 + (hashText(document.id) >>> 11);
}

/** Documents that come with vectors may have no text to tell them apart. */
function hashContent({ text, vector }: Document, seed: number): number {
  return hashText(text === '' && vector !== undefined ? vector.join() : text.normalize(), seed);
}

export function sortByKey<T>(items: readonly T[], keyOf: (item: T) => number): T[] {
  const keys = Float64Array.from(items, (item) => keyOf(item));
  return [...items.keys()].sort((a, b) => keys[a] - keys[b]).map((at) => items[at]);
}

/** Ids play no part, so that the same pairs in any format give the same model. */
export function inContentOrder<T extends Sides<Document>>(pairs: readonly T[], seed: number): T[] {
  return sortByKey(
    pairs,
    ({ source, target }) => hashContent(source, seed) * 2 ** 21 + (hashContent(target, seed) >>> 11),
  );
}
