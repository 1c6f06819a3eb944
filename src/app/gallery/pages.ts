/** An example whose opening comment is its page: a title, and then a paragraph on each line. */
export interface Page {
  readonly path: string;
  readonly text: string;
  readonly title: string;
  readonly paragraphs: readonly string[];
  /** The check that it shows, which names its file. */
  readonly check: string | undefined;
}

export function pageOf(path: string, text: string): Page {
  const comment =
    /^\/[*']([^]*?)[*']\//.exec(text)?.[1] ?? /^(?:(?:#|%%).*\n)+/.exec(text)?.[0].replace(/^(?:#|%%)/gm, '') ?? '';
  const [title, ...paragraphs] = comment
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return { path, text, title, paragraphs, check: /^checks\/(.*)\./.exec(path)?.[1] };
}
