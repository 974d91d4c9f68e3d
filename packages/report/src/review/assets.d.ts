// bundle-review-page.js writes this module from the files in page/.
export const body: string;
export const script: string;
export const style: string;
/** A Content-Security-Policy that admits just that script and style. */
export const policy: string;
