import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { palettes, type Palette } from '../../render/palette';

type Theme = keyof typeof palettes;

interface Preferences {
  /** Undefined follows the system. */
  readonly theme: Theme | undefined;
  readonly showText: boolean;
  readonly exportsDark?: boolean;
  readonly exportsTransparent?: boolean;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: undefined, showText: false }), { name: 'mscope:preferences' }),
);

export function setPreferences(change: Partial<Preferences>): void {
  try {
    usePreferences.setState(change);
  } catch {
    // The change holds for this visit even when storage is full.
  }
}

function mediaHook(query: string): () => boolean {
  const media = matchMedia(query);
  // Chromium sends no event for a change that has already been read from `media.matches`, so that is read only once.
  let { matches } = media;
  media.addEventListener('change', (event) => (matches = event.matches));
  const subscribe = (listener: () => void): (() => void) => {
    media.addEventListener('change', listener);
    return () => media.removeEventListener('change', listener);
  };
  return function useMedia() {
    return useSyncExternalStore(subscribe, () => matches);
  };
}

const useDarkSystem = mediaHook('(prefers-color-scheme: dark)');
export const useNarrowScreen = mediaHook('(width < 760px), (height < 500px) and (pointer: coarse)');

export function useTheme(): Theme {
  const isDark = useDarkSystem();
  return usePreferences((state) => state.theme) ?? (isDark ? 'dark' : 'light');
}

export const usePalette = (): Palette => palettes[useTheme()];
