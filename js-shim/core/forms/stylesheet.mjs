const HREF = new URL("./forms.css", import.meta.url).href;

/** Adds forms.css to the page, once. Its rules apply inside an element of class `sb-form`. */
export function loadStylesheet() {
  if ([...document.querySelectorAll("link")].some(({ href }) => href === HREF)) return;
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: HREF }));
}
