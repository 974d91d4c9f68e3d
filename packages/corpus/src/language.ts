/** `en` for `en-US`, `EN` or `en_GB`. */
export function primaryLanguage(tag: string): string {
  return tag.split(/[-_]/, 1)[0].toLowerCase();
}
