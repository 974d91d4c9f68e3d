import { readFileSync } from 'node:fs';
import { readPairs } from '@isogloss/formats';
import { demoPairs } from '../../cli/test/harness.js';

export const MARKUP = '<img src="x.png" onerror="document.title = 1"> &amp; </seg>';

/** Eight pairs of pages, as [name, text]. Their names give nothing away. */
export const PAGES = demoPairs(300, 308).flatMap(({ source, target }, at) => [
  [`en-${at}.txt`, at === 0 ? `${source}\nType ${MARKUP} in the field.` : source],
  [`es-${(at + 3) % 8}.txt`, at === 0 ? `${target}\nEscriba ${MARKUP} en el campo.` : target],
]);

/** Runs in the page. */
export function dropInPage(files) {
  const dataTransfer = new DataTransfer();
  for (const [name, content] of files)
    dataTransfer.items.add(new File([typeof content === 'string' ? content : new Uint8Array(content)], name));
  document.querySelector('.drop').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}

export async function unitsIn(path, format = 'tmx') {
  const units = [];
  for await (const { source, target } of readPairs(path, {
    format,
    languages: { source: 'en', target: 'es' },
  }))
    units.push([source.text, target.text]);
  return units;
}

/** Opens a page. `faults` gathers whatever it or its workers ask of another origin, and whatever goes wrong in it. */
export async function open(profile, url) {
  const page = await profile.newPage();
  const faults = [];
  const own = url.startsWith('file:') ? url : new URL(url).origin;
  profile.on(
    'request',
    (request) =>
      [own, 'blob:'].some((start) => request.url().startsWith(start)) || faults.push(request.url()),
  );
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  await page.goto(url);
  const click = (name) => page.getByRole('button', { name, exact: true }).click();
  const download = async (button) => {
    const [file] = await Promise.all([page.waitForEvent('download'), click(button)]);
    return file.path();
  };
  return {
    page,
    faults,
    click,
    async drop(files) {
      await page.waitForSelector('.drop');
      await page.evaluate(dropInPage, files);
    },
    async press(keys) {
      for (const key of keys.split(' ')) await page.keyboard.press(key);
    },
    async save(format = 'TMX') {
      await click('Save');
      await page.getByRole('radio', { name: new RegExp(`^${format}`) }).check();
      return download(`Download ${format}`);
    },
    saveProject: async () => readFileSync(await download('Save project'), 'utf8'),
  };
}
