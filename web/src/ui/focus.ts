/** Many buttons go away when they are pressed. This keeps a keyboard user from being sent back to the top. */
export function rescueFocus(): void {
  addEventListener('click', ({ detail }) => {
    if (detail > 0) return;
    // After the page has been drawn again, which for another view takes an event more.
    setTimeout(() => {
      const heirs = ['dialog[open] button', '.view .playable', 'main h1'];
      const heir = heirs.map((query) => document.querySelector<HTMLElement>(query)).find(Boolean);
      if (document.activeElement === document.body) heir?.focus({ preventScroll: true });
    }, 50);
  });
}
