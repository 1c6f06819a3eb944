// What common English words say about a label or a name. Structure is the better guide, so there are few of these.

const anyOf = (words: string): RegExp => new RegExp(String.raw`\b(?:${words})\b`, 'i');
const beginsWith = (words: string): RegExp => new RegExp(String.raw`^\W*(?:\d+\W+)?(?:${words})\b`, 'i');

/** Identifiers fall into their words: `addListener` and `add_listener` are “add listener”. */
const inWords = (text: string): string =>
  text
    .slice(0, 200)
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replaceAll('_', ' ');

const says =
  (pattern: RegExp) =>
  (text: string): boolean =>
    pattern.test(inWords(text));

const people =
  'user|admin|administrator|engineer|developer|customer|human|person|employee|maintainer|' +
  'buyer|shopper|investor|citizen|applicant|patient|doctor|student|teacher|passenger';

/** The last word tells: an “end user” is a person, and a “user service” is none. */
export const namesPerson = says(new RegExp(String.raw`\b(?:${people})s?\W*$`, 'i'));
export const namesQueue = says(anyOf('queue|broker|bus|topic|stream|channel|pipe|outbox'));
export const namesStore = says(anyOf('db|database|store|storage|cache|table|file|disk'));

/** Brackets deep in a sentence make no call. */
export const readsAsCall = (label: string): boolean => /^\s*(?:\S+\s+){0,4}\S*\w\(.*\)/s.test(label.slice(0, 200));
export const readsAsNews = says(anyOf('notif(?:y|ies|ications?)|broadcasts?'));
export const readsAsMeanwhile = says(anyOf('async(?:hronous(?:ly)?)?|meanwhile|in parallel|concurrently'));
export const readsAsCreation = says(beginsWith('new|creates?|spawns?'));
export const readsAsWait = says(
  anyOf('waits?|await|polls?|polling|watch|watches|consumes?|dequeue|pull|recv(?! \\w)|try receive|reconcile'),
);
export const readsAsRegistration = says(
  anyOf(
    'subscribes?|subscription|registers?|listens?|(?:watch|monitor)(?:es|s)? for|(?:add|set|attach) (?:\\w+ )?(?:listener|observer|handler|callback)',
  ),
);
const beginsWithVerb = (verbs: string): RegExp => beginsWith(String.raw`(?:\w+ and )?(?:${verbs})`);
export const readsAsStart = says(
  beginsWithVerb('(?:start|spawn|boot|init)s?|launch(?:es)?|(?:initiali[sz]|configur)es?'),
);
export const readsAsRestart = says(beginsWithVerb('re(?:start|spawn|boot)s?|relaunch(?:es)?'));
export const readsAsReport = says(anyOf('status|reports?|heartbeat|ping|keep.?alive|metrics'));
export const readsAsQuestion = says(
  beginsWith('(?:get|read|select|load|list|find|check|look|retrieve|download)s?|fetch|lookup|query|verify'),
);
export const readsAsCancelling = says(anyOf('cancel(?:s|l?ed)?|abort(?:s|ed)?'));
const closing = says(anyOf('close|fin|rst|bye|disconnect|shutdown|stop|kill|terminate|revoke'));
export const readsAsEnding = (label: string): boolean => readsAsCancelling(label) || closing(label);
const reversal = says(anyOf('release|undo|roll ?back|refund|compensate|unlock'));
export const readsAsUndoing = (label: string): boolean => readsAsEnding(label) || reversal(label);
const bareAnswer = 'ok|acknowledged?|accepted|created|no content|done|success|return|response|reply';
/** It says no more than that its request arrived. A status with a result or an id says more. */
export const readsAsAcknowledgement = says(
  new RegExp(String.raw`\back\b|^\W*(?:(?:http\S*\s*)?2\d\d\b\W*)?(?:(?:${bareAnswer})\W*)?$`, 'i'),
);
export const readsAsTimeout = says(anyOf('time.?outs?|timed out|expir(?:es?|ed|y)|deadline'));
export const readsAsHazard = says(anyOf('race|stale|outdated|zombie|split.brain|too late'));

/** In any language, the first word of a label mostly says what is done. */
export const firstWordOf = (label: string): string | undefined => /\p{L}+/u.exec(inWords(label))?.[0].toLowerCase();

const setTimes = anyOf(
  String.raw`for\s?each|for (?:all|every)|for \w+ in|(?:\d+|n|x|two|three|four|five|ten)\s*(?:times|x|retries)|twice|^(?:each|per|every)`,
);
const time = anyOf(
  String.raw`(?:each|every|per)\s+(?:\S+\s*)?(?:(?:milli)?sec(?:ond)?|min(?:ute)?|hour|day|tick|interval|period|m?s)s?|periodic(?:ally)?`,
);
export const readsAsPaced = says(time);
export const readsAsCounted = (guard: string): boolean => setTimes.test(guard) && !time.test(guard);
export const readsAsEnded = says(anyOf('until|retry|retries|reconnect|timeout'));
export const readsAsEndless = says(anyOf('forever|endless(?:ly)?|in(?:de)?finite(?:ly)?|while true'));
export const readsAsStream = says(anyOf('continuous(?:ly)?|stream(?:ing)?'));

const writing = 'set|put|write|insert|update|upsert|del|delete|remove|save|store|patch|invalidate|evict';
const access = new RegExp(
  String.raw`^\W*(?:(${writing})|get|read|select|load|fetch)\b\W+(?:(?:the|a|into|from)\s+)?([\p{L}][\p{L}\p{N}_.]*)`,
  'iu',
);

/** What a label such as `UPDATE price` touches, and whether it writes. */
export function accessIn(label: string): { thing: string; writes: boolean } | undefined {
  const match = access.exec(label.slice(0, 200));
  return match ? { thing: match[2].toLowerCase(), writes: match[1] !== undefined } : undefined;
}

const filler = new Set('the and for from with into this that all any new data http api request message'.split(' '));

/** The words of a label that can name a thing, without a plural's ending. */
function namesIn(label: string): string[] {
  const words = inWords(label).match(/\p{L}{3,}/gu) ?? [];
  return words
    .map((word) => word.toLowerCase())
    .filter((word) => !filler.has(word))
    .map((word) => word.replace(/(?<=..[^s])s$/, ''));
}

/** Whether another label has one of the few words after a read's verb. */
export function asksFor(read: string, other: string): boolean {
  const named = namesIn(other);
  return namesIn(read)
    .slice(1, 5)
    .some((word) => named.includes(word));
}
