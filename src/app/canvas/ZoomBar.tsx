import { Maximize, Minus, Plus } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { IconButton } from '../controls/IconButton';
import type { Camera, CameraControls } from './use-camera';

/** The cameras on screen, the topmost last. */
const cameras: CameraControls[] = [];

export const topCamera = (): CameraControls | undefined => cameras.at(-1);

export function ZoomBar({ camera: { controls, transform } }: { camera: Camera }): ReactElement {
  useEffect(() => {
    cameras.push(controls);
    return () => void cameras.splice(cameras.indexOf(controls), 1);
  }, [controls]);
  return (
    <div className="floating zoom-bar" role="group" aria-label="Zoom">
      <IconButton icon={Minus} label="Zoom out" keys="-" onClick={() => controls.zoomBy(0.8)} />
      <button className="zoom-level" title="Actual size (0)" onClick={() => controls.zoomTo(1)}>
        {Math.round(transform.k * 100)}%
      </button>
      <IconButton icon={Plus} label="Zoom in" keys="+" onClick={() => controls.zoomBy(1.25)} />
      <IconButton icon={Maximize} label="Fit" keys="1" onClick={controls.fit} />
    </div>
  );
}
