const files = import.meta.glob<string>('../../../examples/**/*.*', { query: '?raw', import: 'default', eager: true });

/** By their paths under `examples/`. */
export const exampleTexts = new Map(Object.entries(files).map(([path, text]) => [path.split('examples/')[1], text]));
