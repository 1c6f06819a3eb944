import { quoted } from '../../basics/wording';
import type { Chart, Event } from '../../model/document';

export function eventText({ lifelines }: Chart, { kind, lifeline, label }: Event): string {
  const verb = kind === 'send' || kind === 'receive' ? `${kind}s` : 'does';
  return `${lifelines.find(({ id }) => id === lifeline)?.name} ${verb} ${quoted(label || kind)}`;
}
