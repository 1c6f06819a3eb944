import { checks } from '../../analysis/checks';
import type { Check } from '../../checks/check';
import { exampleTexts } from '../files/example-texts';

export interface Page {
  /** The name under which its example opens. */
  readonly fileName: string;
  readonly text: string;
  readonly title: string;
  readonly paragraphs: readonly string[];
  /** The check that it shows. */
  readonly check: string | undefined;
}

const checkPage = ({ id, title, description, advice, example }: Check): Page => ({
  fileName: `${id}.${example.extension}`,
  text: example.text,
  title,
  paragraphs: [description, advice],
  check: id,
});

/** A real protocol's opening comment is its page: a title, and then a paragraph on each line. */
function protocolPage([path, text]: [string, string]): Page {
  const [title, ...paragraphs] = (/^\/\*([^]*?)\*\//.exec(text)?.[1] ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return { fileName: path.replace(/.*\//, ''), text, title, paragraphs, check: undefined };
}

const byTitle = (one: Page, other: Page): number => one.title.localeCompare(other.title);

export const checkPages: readonly Page[] = checks.map(checkPage).sort(byTitle);

export const protocolPages: readonly Page[] = [...exampleTexts]
  .filter(([path]) => path.startsWith('protocols/'))
  .map(protocolPage)
  .sort(byTitle);
