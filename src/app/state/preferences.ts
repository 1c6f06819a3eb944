import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { palettes, type Palette } from '../../render/palette';

type Theme = keyof typeof palettes;

interface Preferences {
  /** Undefined follows the system. */
  readonly theme: Theme | undefined;
  readonly showText: boolean;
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
  const subscribe = (listener: () => void): (() => void) => {
    media.addEventListener('change', listener);
    return () => media.removeEventListener('change', listener);
  };
  return function useMedia() {
    return useSyncExternalStore(subscribe, () => media.matches);
  };
}

const useDarkSystem = mediaHook('(prefers-color-scheme: dark)');
export const useNarrowScreen = mediaHook('(width < 760px), (height < 500px) and (pointer: coarse)');

export function useTheme(): Theme {
  const isDark = useDarkSystem();
  return usePreferences((state) => state.theme) ?? (isDark ? 'dark' : 'light');
}

export const usePalette = (): Palette => palettes[useTheme()];
