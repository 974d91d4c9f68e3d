// assembly/build.js writes this module: the kernels in base64, with and without fused multiply-add.
export const plain: string;
export const fused: string;
