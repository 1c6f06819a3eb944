import { registerSW } from 'virtual:pwa-register';
import { notify, setEditor } from '../state/store';
import { isStored } from './autosave';

/** Keeps the app for use offline. A new version waits until the user asks for it, or closes every tab. */
export function workOffline(): void {
  const activate = registerSW({
    onNeedRefresh: () =>
      setEditor({
        update: async () => {
          if (await isStored()) await activate();
          else
            notify('Your changes could not be autosaved. Save them to a file, then close every mscope tab to update.');
        },
      }),
  });
}
