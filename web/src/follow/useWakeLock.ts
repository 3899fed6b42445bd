import { useEffect } from 'preact/hooks';

/** Keeps the screen on while the component is shown, since both hands are busy with the toy. */
export function useWakeLock(): void {
  useEffect(() => {
    let lock: Promise<WakeLockSentinel | undefined> | undefined;
    const release = (): void => void lock?.then((held) => held?.release());
    function request(): void {
      // Plain HTTP has no wake lock, and a phone that is saving power refuses one.
      if (document.hidden || !('wakeLock' in navigator)) return;
      release();
      lock = navigator.wakeLock.request('screen').catch(() => undefined);
    }
    request();
    // The browser drops the lock whenever the page is hidden.
    document.addEventListener('visibilitychange', request);
    return () => {
      document.removeEventListener('visibilitychange', request);
      release();
    };
  }, []);
}
