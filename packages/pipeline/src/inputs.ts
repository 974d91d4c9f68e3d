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
  return { ...document, id: String(document.id ?? defaultId) };
}

export async function* eachDocument(inputs: Many<DocumentInput>): AsyncGenerator<Document> {
  if (typeof inputs === 'string') {
    throw new IsoglossError('usage', 'A string was given where documents are expected.', {
      remedy: 'Put it in an array.',
    });
  }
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
  const pairs: Pair[] = [];
  for await (const input of inputs) {
    const id = String(input.id ?? pairs.length + 1);
    pairs.push({ ...input, id, ...bothSides((side) => toDocument(input[side], id)) });
  }
  return pairs;
}

export function sidesOf(pairs: readonly Sides<Document>[]): Sides<Document[]> {
  return bothSides((side) => pairs.map((pair) => pair[side]));
}

/** A number made from a document's text and then its id. Ordering by it makes the input's order irrelevant. */
export function contentKey({ text, id }: Document): number {
  return hashText(text) * 2 ** 21 + (hashText(id) >>> 11);
}

export function sortByKey<T>(items: readonly T[], keyOf: (item: T) => number): T[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** Ids play no part, so that the same pairs in any format give the same model. */
export function inContentOrder<T extends Sides<Document>>(pairs: readonly T[], seed: number): T[] {
  return sortByKey(
    pairs,
    ({ source, target }) => hashText(source.text, seed) * 2 ** 21 + (hashText(target.text, seed) >>> 11),
  );
}
