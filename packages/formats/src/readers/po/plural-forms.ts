type Operator = (a: number, b: number) => number | boolean;

/** C's binary operators, from the loosest to the tightest. */
const LEVELS: readonly ReadonlyMap<string, Operator>[] = (
  [
    { '||': (a, b) => a !== 0 || b !== 0 },
    { '&&': (a, b) => a !== 0 && b !== 0 },
    { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
    { '<': (a, b) => a < b, '<=': (a, b) => a <= b, '>': (a, b) => a > b, '>=': (a, b) => a >= b },
    { '+': (a, b) => a + b, '-': (a, b) => a - b },
    { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b },
  ] satisfies Record<string, Operator>[]
).map((level) => new Map(Object.entries(level)));

/** Arabic's rule, the longest in use, has 41. */
const MOST_TOKENS = 300;

/** The form that a `Plural-Forms` header gives to `n`; nothing if its rule cannot be read. It is never run as code. */
export function pluralForm(header: string, n: number): number | undefined {
  const tokens = /\bplural\s*=([^;]*)/.exec(header)?.[1].match(/\d+|[<>=!]=|&&|\|\||\S/g) ?? [];
  if (tokens.length > MOST_TOKENS) return undefined;
  let at = 0;
  let isSound = true;
  const expect = (token: string): void => {
    isSound &&= tokens[at++] === token;
  };

  function conditional(): number {
    const condition = binary(0);
    if (tokens[at] !== '?') return condition;
    at++;
    const whenTrue = conditional();
    expect(':');
    const otherwise = isSound ? conditional() : 0;
    return condition !== 0 ? whenTrue : otherwise;
  }
  function binary(level: number): number {
    if (level === LEVELS.length) return operand();
    let value = binary(level + 1);
    for (let apply = LEVELS[level].get(tokens[at]); apply; apply = LEVELS[level].get(tokens[at])) {
      at++;
      value = Number(apply(value, binary(level + 1)));
    }
    return value;
  }
  function operand(): number {
    const token = tokens[at++];
    if (token === '!') return Number(operand() === 0);
    if (token !== '(') return token === 'n' ? n : Number(token);
    const value = conditional();
    expect(')');
    return value;
  }

  const form = conditional();
  return isSound && at === tokens.length && Number.isInteger(form) ? form : undefined;
}
