import { useSyncExternalStore } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { type Palette, palettes } from '../../render/palette';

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

const darkSystem = matchMedia('(prefers-color-scheme: dark)');

function onSystemTheme(listener: () => void): () => void {
  darkSystem.addEventListener('change', listener);
  return () => darkSystem.removeEventListener('change', listener);
}

export function useTheme(): Theme {
  const isDark = useSyncExternalStore(onSystemTheme, () => darkSystem.matches);
  return usePreferences((state) => state.theme) ?? (isDark ? 'dark' : 'light');
}

export const usePalette = (): Palette => palettes[useTheme()];
