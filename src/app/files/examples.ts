import { openText } from './documents';

export { default as firstExample } from '../../../examples/registration-race.mpr?raw';

export async function openExample(path: string): Promise<void> {
  const { exampleTexts } = await import('./example-texts');
  await openText(path.replace(/.*\//, ''), exampleTexts.get(path) ?? '');
}

const example = (title: string, name: string): { title: string; name: string } => ({ title, name });

/** The first is what a new user sees. */
export const examples = [
  example('A race', 'registration-race.mpr'),
  example('Competing initiatives', 'competing-initiatives.mpr'),
  example('A deciding message', 'deciding-message.mpr'),
  example('A diverging loop', 'streaming-sensor.mpr'),
  example('Seven races', 'case-study.mpr'),
  example('Shuttle service', 'shuttle-service.mpr'),
  example('An interrupted order', 'cancelled-order.mpr'),
  example('Behavior protocols', 'file-server.bp'),
  example('RMTP2 multicast', 'multicast-acknowledgements.mpr'),
  example('Tour of the notation', 'notation-tour.mpr'),
] as const;
