// The app on a static host: its service worker, and the news of it.
import { Watched } from "../api/watched";

/** "kept" once it will open with no network, and "outdated" once a newer version is waiting. */
export const hosting = new Watched<"unkept" | "kept" | "outdated">("unkept");

export function startHosting(): void {
  const hosted = location.protocol !== "file:" && document.querySelector("link[rel=manifest]");
  // A page on plain HTTP has no service workers.
  if (!hosted || !("serviceWorker" in navigator)) return;
  const workers = navigator.serviceWorker;
  // A browser that agrees will not clear the games to make room.
  addEventListener("appinstalled", () => void navigator.storage.persist());
  if (workers.controller) hosting.set("kept");
  workers.addEventListener("controllerchange", () =>
    hosting.set(hosting.value === "unkept" ? "kept" : "outdated"),
  );

  // An installed app is seldom reloaded, so it also looks for a new version when it is shown.
  // With no network that fails, and does no harm.
  const update = (): void => {
    if (document.hidden) return;
    workers
      .register("service-worker.js")
      .then((registration) => registration.update())
      .catch(() => undefined);
  };
  document.addEventListener("visibilitychange", update);
  update();
}
