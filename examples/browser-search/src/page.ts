import { type Explanation, type Hit, indexFromBytes, modelFromBytes } from '@isogloss/pipeline/browser';

const input = document.getElementById('query') as HTMLInputElement;
const status = document.getElementById('status') as HTMLElement;
const results = document.getElementById('results') as HTMLElement;
const retry = document.getElementById('retry') as HTMLButtonElement;

async function start(): Promise<void> {
  retry.hidden = true;
  status.textContent = 'Loading the model…';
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
    results.dataset.query = query;
    status.textContent = summaryOf(query, hits, pages.length);
  }

  input.oninput = () => search().catch(report);
  await search();
}

/** `no-cache` asks the server each time, so that a damaged copy is not used again. */
async function bytesOf(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address, { cache: 'no-cache' });
  if (!response.ok) throw new Error(`${address} could not be loaded (${response.status}).`);
  return response.arrayBuffer();
}

function summaryOf(query: string, hits: readonly Hit[], pages: number): string {
  if (query.trim() === '') return 'Type some English words.';
  if (hits.length === 0) return `None of the ${pages} pages matches. Check the spelling, or try other words.`;
  return hits.every(({ spellingOnly }) => spellingOnly)
    ? 'No page has these words or their translations. These have words that are spelt alike.'
    : `The best of ${pages} pages.`;
}

function itemOf({ id, score, spellingOnly }: Hit, text: string, { parts }: Explanation): HTMLElement {
  const [title, ...body] = text.split('\n');
  const terms = parts.flatMap((part) => part.terms).sort((a, b) => b.score - a.score);
  const links = [...new Set(terms.map(({ source, target }) => `${source} → ${target}`))].slice(0, 3);
  const item = document.createElement('li');
  Object.assign(item.dataset, { id, score });
  item.append(
    Object.assign(document.createElement('h2'), { lang: 'es', textContent: title }),
    Object.assign(document.createElement('p'), { lang: 'es', textContent: body.join(' ') }),
    Object.assign(document.createElement('small'), {
      textContent: [...(spellingOnly ? ['Similar spelling only'] : []), ...links].join(' · '),
    }),
  );
  return item;
}

function report(error: Error): void {
  status.textContent = `The search is not available. ${error.message}`;
  retry.hidden = false;
}

// The query lives after the #, which survives a reload and is never sent to the server.
input.value = new URLSearchParams(location.hash.slice(1)).get('q') ?? input.value;
input.addEventListener('input', () =>
  history.replaceState(null, '', `#${new URLSearchParams({ q: input.value })}`),
);
retry.addEventListener('click', () => start().catch(report));
start().catch(report);
