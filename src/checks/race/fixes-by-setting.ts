import { distinct } from '../../basics/collections';
import { abridged, listed, quoted, withArticle } from '../../basics/wording';
import { channelOf, settingText, type Setting } from '../../model/architecture';
import { bufferTypes, channelsByStrength, channelTypes, waitsForDelivery } from '../../model/channels';
import { setSynchronous } from '../../model/chart-edits';
import type { ChannelKind, Document } from '../../model/document';
import { replaceDiagram } from '../../model/document-edits';
import { settingsOf } from '../../model/scopes';
import { withSettings } from '../../model/setting-edits';
import type { Occurrence } from '../../semantics/occurrence';
import type { Edit } from '../check';
import { locateRow } from '../shared/edits';
import type { RaceDetails } from './details';

// The claims about a platform that rule a race out. None makes the early message itself block: in the run that goes
// wrong it is taken as soon as it is sent, which a blocking call allows just as well.

function claimOf(setting: Setting): string {
  if ('from' in setting)
    return waitsForDelivery(channelTypes[setting.kind])
      ? `${setting.from} does nothing more until ${setting.to} has taken its message`
      : `messages from ${setting.from} reach ${setting.to} in the order of sending, as on one connection`;
  const { picksMessage, picksSender } = bufferTypes[setting.kind];
  if (picksMessage) return `${setting.lifeline} leaves every message waiting until it is that message’s turn`;
  return picksSender
    ? `${setting.lifeline} reads from one sender at a time, and leaves the others waiting`
    : `${setting.lifeline} takes no message while it still has something to send or do`;
}

export function settingEdits(document: Document, { receive, earlier }: RaceDetails, lead: Occurrence): Edit[][] {
  const { chart } = locateRow(document, receive.id);
  const { architecture } = settingsOf(document, chart);
  const { lifeline: to, peer: sender = '' } = receive;
  const raised = (senders: readonly string[], kind: ChannelKind): Setting[] =>
    senders
      .filter(
        (from) => channelsByStrength.indexOf(channelOf(architecture, { from, to })) < channelsByStrength.indexOf(kind),
      )
      .map((from) => ({ from, to, kind }));
  const senders = distinct(earlier.flatMap(({ kind, peer }) => (kind === 'receive' ? (peer ?? []) : [])));
  const [hasOwn, hasOthers] = [
    senders.includes(sender),
    earlier.some(({ kind, peer }) => kind === 'receive' && peer !== sender),
  ];
  const onlyReceives = earlier.every(({ kind }) => kind === 'receive');
  const channels = onlyReceives ? [hasOthers ? [] : raised([sender], 'fifo'), raised(senders, 'token-ring')] : [];
  const ordered = hasOwn ? raised([sender], 'fifo') : [];
  const buffers: Setting[][] = [
    hasOthers || !onlyReceives ? [...ordered, { lifeline: to, kind: hasOthers ? 'per-sender' : 'lazy' }] : [],
    [{ lifeline: to, kind: 'pool' }],
  ];
  const editOf = (settings: readonly Setting[]): Edit => ({
    title: `Use ${listed(abridged(settings.map((setting) => withArticle(settingText(setting)))))}`,
    isSetting: true,
    condition: `Only if ${listed(abridged(settings.map(claimOf)))}.`,
    apply: (now) => withSettings(now, settings, chart),
  });
  const blocking: Edit = {
    title: `Make ${quoted(lead.label)} alone synchronous`,
    isSetting: true,
    condition: `Only if ${lead.peer} does nothing more until ${to} has taken ${quoted(lead.label)}.`,
    apply: (now) => replaceDiagram(now, setSynchronous(locateRow(now, lead.id).chart, lead.id, true)),
  };
  const [byChannel, byBuffer] = [channels, buffers].map((variants) =>
    variants.filter(({ length }) => length > 0).map(editOf),
  );
  return [byChannel, lead.kind === 'receive' && lead.peer !== undefined ? [blocking] : [], byBuffer];
}
