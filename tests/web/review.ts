// Waiting for the Review to show something.
import type { Page } from "playwright-core";

export function shows(page: Page, place: number): Promise<void> {
  return page.locator(`.review[data-at="${place}"]`).waitFor();
}

export function maryland(page: Page, standing: string): Promise<void> {
  return page.locator(".piece", { hasText: new RegExp(`^1st Maryland.*${standing}`) }).waitFor();
}
