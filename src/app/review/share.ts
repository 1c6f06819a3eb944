import { limits } from '../../model/limits';
import { currentParcel } from '../files/documents';
import { download } from '../files/export';
import { requireReadable } from '../state/readable';
import { editor, notify } from '../state/store';
import { fragmentFor } from './link';

export async function share(): Promise<void> {
  if (!requireReadable('share it')) return;
  const parcel = currentParcel();
  const fragment =
    parcel.text.length > limits.characters / 10 ? undefined : fragmentFor({ ...parcel, finding: editor().focus });
  if (!fragment) {
    download(new Blob([parcel.text], { type: 'text/plain' }), parcel.name);
    return notify(`This document is too large for a link, so ${parcel.name} was downloaded. Send the file instead.`);
  }
  const link = new URL(fragment, location.href).href;
  const reach = /^(localhost|127\.|\[::1)/.test(location.hostname)
    ? 'It holds the whole document, and works only on this machine.'
    : 'Anyone who has it can read the whole document.';
  try {
    await navigator.clipboard.writeText(link);
    notify(`Link copied. ${reach}`);
  } catch {
    prompt(`Copy this link. ${reach}`, link);
  }
}
