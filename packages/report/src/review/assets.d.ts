// bundle-review-page.js writes this module from page/main.tsx and the editor's style sheets.
export const script: string;
export const style: string;
/** The sources by which a Content-Security-Policy admits just that script and style. */
export const scriptHash: string;
export const styleHash: string;
