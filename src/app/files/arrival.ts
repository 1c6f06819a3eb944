import { linkPrefix, parcelId, parcelInSvg, unpackParcel } from '../../formats/parcel';
import { notifyRefusal } from '../state/store';
import { tabKey } from './autosave';
import { openParcel, openText, show } from './documents';
import { examples, firstExample } from './examples';
import { listStored, loadStored, storeStashed, type Stored } from './library';

// How the first document gets into a tab, and any later link.

/** Set once a tab has opened the file of `mscope open`, so that a reload keeps the edits. */
const servedKey = 'mscope:served';

export const servedParcel = document.getElementById(parcelId)?.textContent;

async function openLink(): Promise<boolean> {
  const { hash, pathname, search } = location;
  if (!hash.startsWith(linkPrefix)) return false;
  const { parcelInFragment } = await import('../review/link');
  // From here on it is a document like any other, and a reload must show its edits.
  history.replaceState(null, '', pathname + search);
  await openParcel(parcelInFragment(hash));
  return true;
}

async function openServed(): Promise<boolean> {
  if (!servedParcel || sessionStorage.getItem(servedKey) === location.pathname) return false;
  sessionStorage.setItem(servedKey, location.pathname);
  const { name, text } = unpackParcel(servedParcel, 'The file');
  await openParcel(parcelInSvg(text) ?? { name, text });
  return true;
}

/** What this tab had, else the latest document, else the first example. */
async function resume(): Promise<void> {
  const latest = async (): Promise<Stored | undefined> =>
    (await loadStored(sessionStorage.getItem(tabKey) ?? '')) ?? (await listStored()).at(0);
  const stored = await latest().catch(() => undefined);
  if (stored) show(stored, stored.text, stored.lastGood);
  else await openText(examples[0].name, firstExample);
}

export async function arrive(): Promise<void> {
  addEventListener('hashchange', () => void openLink().catch(notifyRefusal));
  await storeStashed().catch(() => undefined);
  try {
    if (!(await openLink()) && !(await openServed())) await resume();
  } catch (error) {
    await resume();
    notifyRefusal(error);
  }
}
