import { isPlainZ120 } from '../../formats/basic';

export async function loadLanguageOf(text: string): Promise<void> {
  if (!isPlainZ120(text)) await import('./every-language');
}
