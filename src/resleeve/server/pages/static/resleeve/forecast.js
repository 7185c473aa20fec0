// Keeps the forecast's choices in the address, so that a reload or a bookmark finds them.
"use strict";
document.addEventListener("htmx:afterSwap", () => {
  const query = document.querySelector("#answer [data-query]")?.dataset.query;
  if (query && `?${query}` !== location.search) history.replaceState(null, "", `?${query}`);
});
