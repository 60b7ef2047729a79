/** The modules that parts/build.ts makes from Eigen. */
declare module "#array-parts/*" {
  const module: Uint8Array<ArrayBuffer>;
  export default module;
}
