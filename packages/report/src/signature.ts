/**
 * One line that says what a figure was measured on, such as `data:3fa9c1d2|folds:5|version:1.0.0`.
 * Figures are comparable where their signatures agree. A field with no value is left out.
 */
export function formatSignature(fields: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== '')
    .map(([key, value]) => `${key}:${String(value).replace(/[|\s]+/g, '_')}`)
    .join('|');
}
