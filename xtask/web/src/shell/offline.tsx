import { useEffect, useState } from "preact/hooks";
import { whenLoaded } from "../run/start";

/** The view's own program comes first. The service worker then fetches the other six. */
const HEAD_START_MS = 2000;

const STATUS = {
  unknown: "",
  saving: "Saving a copy for use offline…",
  saved: "Ready to work offline.",
  failed: "No copy could be saved for use offline.",
};

/** Has the site kept for use offline, and says how far that is. */
export function OfflineStatus() {
  const [status, setStatus] = useState<keyof typeof STATUS>("unknown");

  async function keep() {
    // Registering waits for the host, which may hang.
    if (navigator.serviceWorker.controller) setStatus("saved");
    await whenLoaded();
    const registration = await navigator.serviceWorker.register("service-worker.js");
    const worker = registration.active ?? registration.installing;
    const report = () => {
      if (worker?.state === "activated") setStatus("saved");
      else setStatus(worker?.state === "redundant" ? "failed" : "saving");
    };
    worker?.addEventListener("statechange", report);
    report();
  }

  useEffect(() => {
    const timer = setTimeout(() => keep().catch(() => setStatus("failed")), HEAD_START_MS);
    return () => clearTimeout(timer);
  }, []);

  return <p>{STATUS[status]}</p>;
}
