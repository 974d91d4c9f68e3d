import { escapeHtml } from '../escape.js';
import { pageData } from './page-data.js';
import type { Review } from './review.js';

/**
 * One HTML page for accepting and rejecting pairs. It holds its own script, and can load nothing.
 * With `worker`, a script that exposes `SentenceTools`, it has the sentence editor too.
 */
export async function reviewPage(review: Review, worker?: string): Promise<string> {
  const { script, scriptHash, style, styleHash } = await import('./assets.js');
  const scripts = worker === undefined ? scriptHash : `${scriptHash} 'wasm-unsafe-eval'; worker-src blob:`;
  const policy = `default-src 'none'; script-src ${scripts}; style-src ${styleHash}; img-src data:; base-uri 'none'; form-action 'none'`;
  const { source, target } = review.languages;
  // With no "<" left in it, no text can end the element or open a comment.
  const data = JSON.stringify(pageData(review, worker)).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escapeHtml(`Review of ${source}–${target} pairs`)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript><p class="banner">This page needs JavaScript.</p></noscript>
<script type="application/json" id="data">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
