import { escapeHtml } from '../escape.js';
import { pack } from './pack.js';
import type { Review } from './review.js';

/** One HTML page for accepting and rejecting pairs. It holds its own script, and can load nothing. */
export async function reviewPage(review: Review): Promise<string> {
  const { body, policy, script, style } = await import('./assets.js');
  const { source, target } = review.languages;
  // With no "<" left in it, no text can end the element or open a comment.
  const data = JSON.stringify(pack(review)).replaceAll('<', '\\u003c');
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
${body}<script type="application/json" id="data">${data}</script>
<script>${script}</script>
</body>
</html>
`;
}
