/** The bundler imports a kernel file as its text. */
declare module "*.cl" {
  const source: string;
  export default source;
}
