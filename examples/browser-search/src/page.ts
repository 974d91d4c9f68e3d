import { type Explanation, type Hit, indexFromBytes, modelFromBytes } from '@isogloss/pipeline/browser';

const input = document.getElementById('query') as HTMLInputElement;
const status = document.getElementById('status') as HTMLElement;
const results = document.getElementById('results') as HTMLElement;

async function start(): Promise<void> {
  const [model, index, pages] = await Promise.all([
    bytesOf('model.safetensors').then((bytes) => modelFromBytes(bytes)),
    bytesOf('index.safetensors').then(indexFromBytes),
    bytesOf('pages.json').then((bytes): { id: string; text: string }[] =>
      JSON.parse(new TextDecoder().decode(bytes)),
    ),
  ]);
  // An index holds ids and no text.
  const texts = new Map(pages.map(({ id, text }) => [id, text]));

  async function search(): Promise<void> {
    const query = input.value;
    const [{ hits }] = await model.search([query], index, { top: 5 });
    const pairs = hits.map(({ id }) => ({ source: query, target: texts.get(id) ?? '' }));
    const reasons = await model.explain(pairs, { terms: 3 });
    if (query !== input.value) return;
    results.replaceChildren(...hits.map((hit, at) => itemOf(hit, pairs[at].target, reasons[at])));
    status.textContent =
      hits.length > 0 ? `The best of ${pages.length} pages for “${query}”` : 'Type some English words.';
  }

  input.addEventListener('input', () => search().catch(report));
  await search();
}

async function bytesOf(address: string): Promise<Uint8Array> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function itemOf({ id, score }: Hit, text: string, { parts }: Explanation): HTMLElement {
  const [title, ...body] = text.split('\n');
  const terms = parts.flatMap((part) => part.terms).sort((a, b) => b.score - a.score);
  const links = [...new Set(terms.map(({ source, target }) => `${source} → ${target}`))].slice(0, 3);
  const item = document.createElement('li');
  Object.assign(item.dataset, { id, score });
  item.append(
    Object.assign(document.createElement('h2'), { lang: 'es', textContent: title }),
    Object.assign(document.createElement('p'), { lang: 'es', textContent: body.join(' ') }),
    Object.assign(document.createElement('small'), { textContent: links.join(' · ') }),
  );
  return item;
}

function report(error: Error): void {
  status.textContent = error.message;
}

start().catch(report);
