// A check imports its example as text, which Vite does for a path that ends in `?raw`.
declare module '*?raw' {
  const text: string;
  export default text;
}
