import type { Check } from '../kinds/check.js';
import { ensure } from './assert.js';

const TEXTS = ['', ' ', 'Tighten to 25 Nm.', 'Serrez à 52 Nm.', '__proto__', '打开文件。', '%s <b>\n{0}'];

export function checkCheck(check: Check): void {
  ensure(typeof check.reason === 'string' && check.reason !== '', 'it must give its reason in words');
  const pairs = TEXTS.flatMap((source) => TEXTS.map((target) => Object.freeze({ source, target })));
  const suspect = (at: number): number => Number(check.suspect(pairs[at], { source: 'en', target: 'fr' }));
  const suspicions = pairs.map((_, at) => suspect(at));
  ensure(
    suspicions.every((suspicion) => suspicion >= 0 && suspicion <= 1),
    '`suspect` must return true, false or a number from 0 to 1',
  );
  ensure(
    [...pairs.keys()].reverse().every((at) => suspect(at) === suspicions[at]),
    'a pair must get the same answer, whatever came before it',
  );
}
