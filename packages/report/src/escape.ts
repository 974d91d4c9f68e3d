/** Safe between tags and inside a quoted attribute, in HTML and in SVG. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Safe inside a cell of a GitHub-flavoured table. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|&~$#]/g, '\\$&');
}

/** What pdfLaTeX lacks in text, and has in mathematics. */
const MATHS = new Map(
  `α alpha β beta γ gamma δ delta ε varepsilon ζ zeta η eta θ theta ι iota κ kappa λ lambda μ mu ν nu ξ xi π pi ρ rho
  σ sigma τ tau υ upsilon φ varphi χ chi ψ psi ω omega Γ Gamma Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma Φ Phi Ψ Psi
  Ω Omega ± pm → rightarrow ← leftarrow ↔ leftrightarrow ≤ leq ≥ geq ≠ neq ≈ approx ∞ infty ⊗ otimes ℓ ell`
    .match(/\S+ \w+/g)
    ?.map((entry) => [entry[0], entry.slice(2)]),
);

const LATEX_COMMANDS = new Map<string, string>([
  ['−', '$-$'],
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
  // After a row's \\, a bare bracket or star would be read as its argument.
  ['[', '{[}'],
  ['*', '{*}'],
  ...Array.from(MATHS, ([character, name]) => [character, `$\\${name}$`] as const),
]);

export function escapeLatex(text: string): string {
  return Array.from(
    oneLine(text.normalize()),
    (character) => LATEX_COMMANDS.get(character) ?? character.replace(/[&%$#_{}]/, '\\$&'),
  ).join('');
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}
