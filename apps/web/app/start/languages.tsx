import { canonicalLanguage, SIDES, type Sides } from '@isogloss/core';
import { Button, languageName } from '@isogloss/report/editor';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'];
const OTHER = '?';

/** The two-letter codes that this browser can name, by name. */
const COMMON = LETTERS.flatMap((first) => LETTERS.map((second) => first + second))
  .filter((code) => languageName(code) !== code && new Intl.Locale(code).language === code)
  .map((code) => [code, languageName(code)])
  .sort((a, b) => a[1].localeCompare(b[1]));

interface SelectProps {
  readonly label: string;
  readonly value: string;
  /** Those to offer first. */
  readonly likely?: readonly string[];
  readonly onChange: (language: string) => void;
}

export function LanguageSelect({ label, value, likely = [], onChange }: SelectProps): VNode {
  // A page may have hundreds of these, so each gets its long list when it is first used.
  const [isUsed, setUsed] = useState(false);
  const first = [...new Set([value, ...likely])].map((tag) => [
    tag,
    tag === '' ? 'Unknown' : languageName(tag),
  ]);
  const options = [
    ...first,
    ...(isUsed ? COMMON.filter(([code]) => code !== value && !likely.includes(code)) : []),
  ];
  return (
    <select
      aria-label={label}
      value={value}
      onFocus={() => setUsed(true)}
      onPointerEnter={() => setUsed(true)}
      onChange={({ currentTarget }) => {
        const tag =
          currentTarget.value === OTHER
            ? prompt('The code of the language, such as pt-BR or gsw:')?.trim()
            : currentTarget.value;
        if (tag) onChange(canonicalLanguage(tag));
        else currentTarget.value = value;
      }}
    >
      {options.map(([tag, name]) => (
        <option key={tag} value={tag}>
          {name}
        </option>
      ))}
      <option value={OTHER}>Another, by its code…</option>
    </select>
  );
}

interface PairProps {
  readonly languages: Sides<string>;
  readonly onChange: (languages: Sides<string>) => void;
}

export function LanguagePair({ languages, onChange }: PairProps): VNode {
  const [source, target] = SIDES.map((side) => (
    <div key={side}>
      <small aria-hidden="true">{side === 'source' ? 'Source' : 'Target'}</small>
      <LanguageSelect
        label={`The ${side} language`}
        value={languages[side]}
        onChange={(tag) => onChange({ ...languages, [side]: tag })}
      />
    </div>
  ));
  return (
    <div class="pair">
      {source}
      <Button
        class="quiet"
        label="Swap the languages"
        onPress={() => onChange({ source: languages.target, target: languages.source })}
      >
        ⇄
      </Button>
      {target}
    </div>
  );
}
