/** Runs before a page's own scripts, and keeps its faults where a reload does not lose them. */

function keepFault(fault) {
  localStorage.pageFaults = `${localStorage.pageFaults ?? ""}${location.pathname}: ${fault}\n`;
}

addEventListener("error", ({ message, target }) => keepFault(message ?? `${target.outerHTML} did not load`), true);
addEventListener("unhandledrejection", ({ reason }) => keepFault(reason));
addEventListener("securitypolicyviolation", (event) => keepFault(`${event.violatedDirective} ${event.blockedURI}`));
console.error = (...parts) => keepFault(parts.join(" "));
