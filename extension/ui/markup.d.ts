/** The bundler imports a file of shared markup as its text. */
declare module "*.html" {
  const markup: string;
  export default markup;
}
