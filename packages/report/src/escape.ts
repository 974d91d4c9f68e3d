/** Safe between tags and inside a quoted attribute, in HTML and in SVG. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Safe inside a cell of a GitHub-flavoured table. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|&~$#]/g, '\\$&');
}

const LATEX_COMMANDS = new Map([
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
  // After a row's \\, a bare bracket or star would be read as its argument.
  ['[', '{[}'],
  ['*', '{*}'],
  ['±', '$\\pm$'],
  ['→', '$\\rightarrow$'],
  ['η', '$\\eta$'],
  ['λ', '$\\lambda$'],
  ['τ', '$\\tau$'],
  ['ω', '$\\omega$'],
]);

export function escapeLatex(text: string): string {
  return Array.from(
    oneLine(text),
    (character) => LATEX_COMMANDS.get(character) ?? character.replace(/[&%$#_{}]/, '\\$&'),
  ).join('');
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}
