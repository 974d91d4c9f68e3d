import type { Style } from './paragraphs.js';

// Characters that mean something else for the way they are set.

const PLAIN = '0123456789+-−–=()';
const SCRIPTS = { super: '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾', sub: '₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎' };

/** Adobe's Symbol encoding, from 0x20 and from 0xa0. Pieces of tall brackets are left out. */
const SYMBOL_LOW =
  ' !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼';
const SYMBOL_HIGH = '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑';

/** Office files keep the characters of a symbol font at this offset, in the private use area. */
const PRIVATE_OFFSET = 0xf000;

export function isSymbolFont(name: string | undefined): boolean {
  return /^'?symbol\b/i.test(name ?? '');
}

export function asShown(text: string, { symbol, script }: Style): string {
  const shown = symbol ? text.replace(/./g, fromSymbol) : text;
  return script === undefined ? shown : inScript(shown, script);
}

function fromSymbol(character: string): string {
  const code = character.charCodeAt(0) - (character >= '\uf000' ? PRIVATE_OFFSET : 0);
  return SYMBOL_LOW[code - 0x20] ?? SYMBOL_HIGH[code - 0xa0] ?? character;
}

/** 10³ must not become 103. Letters stay as they are, as in 1st and Mme. */
export function inScript(text: string, script: 'super' | 'sub'): string {
  if ([...text].every((character) => `${PLAIN}, `.includes(character)))
    return text.replace(/./g, (character) => SCRIPTS[script][PLAIN.indexOf(character)] ?? character);
  return /^[-−+]?\d/.test(text) ? `${script === 'super' ? '^' : '_'}${text}` : text;
}
