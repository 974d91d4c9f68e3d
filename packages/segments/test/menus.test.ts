import { expect, test } from 'vitest';
import { findMenus } from '../src/menus.js';

const page = (n) =>
  `Prev\nNext\nTitle ${n}\n${'Text '.repeat(30)}${n}.\nName\nType\n${'More '.repeat(30)}${n}.\nPrev${n}. Why?\nHome\nAll rights reserved.`;
const menuOf = (pages) => {
  const [isMenu] = findMenus(pages);
  return Array.from(pages[0].matchAll(/.+/g)).flatMap((line) => (isMenu(line.index) ? [line[0]] : []));
};

test("a menu is the labels that a site's pages share, outside their own prose", () => {
  expect(menuOf([1, 2, 3].map(page))).toEqual(['Prev', 'Next', 'Prev1. Why?', 'Home']);
});

test('two pages, or copies of one, show no menu', () => {
  expect(menuOf([1, 2].map(page))).toEqual([]);
  expect(menuOf([1, 1, 1, 1].map(page))).toEqual([]);
});
