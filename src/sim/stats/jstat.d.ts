// jstat ships no types. This is the one function of it that is used.
declare module "jstat" {
  const jStat: { readonly studentt: { inv(probability: number, degreesOfFreedom: number): number } };
  export default jStat;
}
