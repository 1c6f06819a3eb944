import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { damaged, linkPrefix, packParcel, unpackParcel, type Parcel } from '../../formats/parcel';

/** Chat and mail programs cut longer links. It also bounds what a link can inflate to. */
export const longestFragment = 32_000;

/** Nothing if the parcel is too large. */
export function fragmentFor(parcel: Parcel): string | undefined {
  const bytes = deflateSync(strToU8(packParcel(parcel)), { level: 9 });
  const fragment =
    linkPrefix + btoa(strFromU8(bytes, true)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return fragment.length > longestFragment ? undefined : fragment;
}

export function parcelInFragment(fragment: string): Parcel {
  let json: string;
  try {
    const digits = fragment.slice(linkPrefix.length, longestFragment).replaceAll('-', '+').replaceAll('_', '/');
    json = strFromU8(inflateSync(strToU8(atob(digits), true)));
  } catch {
    throw damaged('This link');
  }
  return unpackParcel(json, 'This link');
}
