import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FOLDER, observe } from './stored/observe.js';

const { inputs, outputs } = JSON.parse(readFileSync(`${FOLDER}expected.json`, 'utf8'));
const names = readdirSync(FOLDER).flatMap((file) => /^(.*)\.safetensors$/.exec(file)?.[1] ?? []);

/** The same tree, with numbers that may differ by rounding. */
function roughly(value) {
  if (typeof value === 'number') return expect.closeTo(value, 3 - Math.log10(Math.max(1, Math.abs(value))));
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(roughly);
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, roughly(part)]));
}

test('every recorded output has its file', () => {
  expect(names.toSorted()).toEqual(Object.keys(outputs).sort());
});

test.each(names)('%s opens, and gives what it gave when it was saved', async (name) => {
  expect(await observe(name, inputs)).toEqual(roughly(outputs[name]));
});
