// Apart from the readers, so that the page knows a file's kind without loading them.

/** The first of each is the one that is written. */
export const languageExtensions = {
  z120: ['.mpr'],
  mermaid: ['.mmd', '.mermaid'],
  plantUml: ['.puml', '.plantuml', '.pu', '.iuml', '.wsd'],
  mscgen: ['.msc', '.mscgen', '.mscin', '.xu'],
} as const;

/** Files that are mostly prose, and need not hold a diagram. */
export const proseExtensions = ['.md', '.markdown', '.mdx', '.qmd', '.adoc', '.asciidoc', '.rst'];

/** How the files that may hold diagrams are named. Their content tells the language. */
export const extensions = [...Object.values(languageExtensions).flat(), ...proseExtensions, '.bp'];
