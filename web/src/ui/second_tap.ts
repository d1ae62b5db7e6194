// Keeps the second half of a double tap from acting: on the same control, or on whatever has come
// to lie under the finger. Controls that are meant to be tapped in a run, such as dice keys, sit
// inside an element with `data-repeats`.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 24;

function repeats({ target }: Event): boolean {
  return target instanceof Element && !!target.closest("[data-repeats]");
}

function follows(first: PointerEvent, second: PointerEvent): boolean {
  const apart = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp <= DOUBLE_TAP_MS && apart <= DOUBLE_TAP_PIXELS;
}

export function startIgnoringSecondTaps(): void {
  let last: { press: PointerEvent; repeats: boolean } | undefined;
  let soonAfter = false;
  let inRun = false;

  function press(event: PointerEvent): void {
    soonAfter = !!last && follows(last.press, event);
    inRun = !!last?.repeats && repeats(event);
    last = { press: event, repeats: repeats(event) };
  }

  function click(event: MouseEvent): void {
    // The system counts a mouse's clicks, but not every phone counts taps. A key's click has no count.
    const byMouse = last?.press.pointerType === "mouse";
    const second = byMouse ? event.detail > 1 : event.detail > 0 && soonAfter;
    if (!second || inRun) return;
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("pointerdown", press, { capture: true });
  addEventListener("click", click, { capture: true });
}
