// Files that are dropped on the page.

/**
 * Hands a dropped file to the opener that it lands on, or else to the first one in sight. Left to itself, the browser
 * would show the file in place of the page.
 */
export function takeDrop(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;

  const aimedAt = event.target instanceof Element ? event.target.closest(".opener") : null;
  const opener = aimedAt ?? document.querySelector(".view:not([hidden]) .opener");
  const input = opener?.querySelector<HTMLInputElement>("input[type=file]");
  if (!input) return;
  input.files = event.dataTransfer.files;
  input.dispatchEvent(new Event("change"));
}
