declare module "*.red" {
  const text: string;
  export default text;
}
