import { expect, test } from 'vitest';
import { bleu } from '../src/bleu.js';

test('equals a value worked out by hand', () => {
  const result = bleu(['the the cat sat on a mat', 'yes'], ['the cat sat on the red mat', 'oh yes']);
  expect(result.precisions).toEqual([7 / 8, 3 / 6, 2 / 5, 1 / 4]);
  expect(result.lengthRatio).toBe(8 / 9);
  expect(result.bleu).toBeCloseTo(
    100 * Math.exp(1 - 9 / 8) * ((7 / 8) * (3 / 6) * (2 / 5) * (1 / 4)) ** 0.25,
    10,
  );
});

test('counts an n-gram no more often than the reference has it', () => {
  expect(bleu(['a a a a'], ['a b a c']).precisions[0]).toBe(0.5);
});

test('splits marks off, but not inside numbers and words', () => {
  expect(bleu(['(Yes), 2-3 [now].'], ['( yes ) , 2 - 3 [ now ] .']).bleu).toBe(100);
  expect(bleu(["1,000.5 it's well-known"], ['x']).lengthRatio).toBe(3);
});

test('minds case when asked, and says so', () => {
  const result = bleu(['A b c d'], ['a b c d'], { caseSensitive: true });
  expect([result.bleu, result.signature]).toEqual([0, 'nrefs:1|case:mixed|tok:13a|smooth:none']);
});

test('gives 0 for empty output, and refuses unequal lists', () => {
  expect([bleu([''], ['a b']).bleu, bleu([], []).bleu]).toEqual([0, 0]);
  expect(() => bleu(['a'], [])).toThrow('1 translations but 0 references');
});

test('reads entities and broken lines as sacreBLEU 2.6.0 does', () => {
  const made = 'He said &quot;R&amp;D &amp;lt; 5&quot; <skipped> in a well-\nknown note today.';
  expect(bleu([made], ['He said "R&D < 5" in a wellknown note.']).bleu).toBeCloseTo(86.664157308475, 10);
});
