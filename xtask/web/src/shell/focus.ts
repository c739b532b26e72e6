/**
 * When the control that has the focus is taken off the page, a browser sends the keyboard back to
 * the top. This sends it to the answer instead. Returns how to stop.
 */
export function catchFallingFocus(main: HTMLElement) {
  let focused: Element | null = null;
  const remember = () => {
    focused = document.activeElement;
  };
  const observer = new MutationObserver(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    (main.querySelector<HTMLElement>(".answers") ?? main).focus({ preventScroll: true });
  });
  main.addEventListener("focusin", remember);
  observer.observe(main, { childList: true, subtree: true });
  return () => {
    main.removeEventListener("focusin", remember);
    observer.disconnect();
  };
}
